// The keys of a draughts section, in mixes that no built-in game has. Whatever compiles must be playable.
#include "fuzz/targets.h"
#include "games/definitions/defined_games.h"
#include "system/errors.h"

namespace nihilo::fuzz {
namespace {

bool play_draughts_section(ByteSpan input) {
    const std::string text = "[mine:brazilian]\n" + std::string(input.begin(), input.end());
    const OwnedRules rules = require(compile_game(text, "mine", "input"));
    insist(!rules->start()->verdict().over(), "a game has a first move");
    const FeatureMap map = require(rules->feature_map({}));
    for (const int plies : {0, 15, 60}) {
        const auto board = random_game(*rules, input.size(), plies);
        insist(board->snapshot().pieces <= map.max_pieces,
               "a position has no more pieces than its game states");
        exercise(*board);
    }
    return true;
}

std::vector<Bytes> draughts_section_seeds() {
    if (!find_game("frisian")) return {};
    std::vector<Bytes> seeds;
    for (const std::string_view text : {
             "maxFile=9\nmaxRank=7\ndarkA1=false\nmenRows=2\nemptyRows=1\n",
             "board=orthogonal\nmaxFile=j\nmaxRank=6\nremoveAtOnce=true\nkingsTurnBack=true\ncrowning="
             "inPassing\n",
             "orthogonalCaptures=true\nkingMoveLimit=2\ncapturePriority=value, byKing\nkingsAgainstKing=2 7 "
             "9\n",
             "menCaptureKings=false\nflyingKings=false\ncapturePriority=pieces kings "
             "earlyKings\ncrowning=stops\n",
             "startFen=B:WK1,21-28:B5-12,K32\nnotation=numeric\nfirstMove=black\nkingLanding=behind\n",
             "goal=giveaway\nnMoveRule=12\nnFoldRule=2\nendingDraws=turkish\nmenCaptureBackward=false\n",
             "goal=firstKing\nfirstSquare=topRight\ncaptureSign=:\nwinPoints=2\ntitle=Mine\nhubName=mine\n",
         }) {
        seeds.emplace_back(text.begin(), text.end());
    }
    return seeds;
}

}  // namespace

Target draughts_rules_target() {
    return {"draughts_rules", play_draughts_section, draughts_section_seeds};
}

}  // namespace nihilo::fuzz
