// The input is a rules file. Whatever its last section comes to must be a game that can be played.
#include "fuzz/targets.h"
#include "games/definitions/defined_games.h"
#include "search/engine.h"
#include "system/errors.h"

namespace nihilo::fuzz {
namespace {

bool parse_rules(ByteSpan bytes) {
    const OwnedRules rules = require(compile_game(std::string(bytes.begin(), bytes.end()), "", "input"));
    const GameInfo& info = rules->info();
    const Result<OwnedRules> again = recorded_game(info.label());
    insist(again && (*again)->info().definition == info.definition, "a definition needs no other file");
    insist((*again)->start()->hash() == rules->start()->hash(), "a definition gives the same game again");

    const Result<FeatureMap> map = rules->feature_map({});
    insist(static_cast<bool>(map), "every game has plain features");
    const std::uint64_t seed = checksum(bytes);
    for (const int plies : {0, 40}) {
        const std::unique_ptr<Board> board = random_game(*rules, seed, plies);
        const PieceSquares listed = board->snapshot().piece_squares;
        insist(std::ssize(listed) <= map->max_piece_squares, "a position lists no more than its bound");
        for (const PieceSquare each : listed)
            insist(each < map->piece_square_count(), "a piece has an input");
        if (board->verdict().over()) continue;
        exercise(*board);
        if (plies > 0) Engine(*rules, {}, 4096).search(*board, {.hard_nodes = 200});
    }
    return true;
}

std::vector<Bytes> rules_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        const std::string_view text = game->info().definition;
        if (text.empty()) continue;
        seeds.emplace_back(text.begin(), text.end());
        const std::string child =
            "; A comment\r\n[mine:" + std::string(game->info().name) + "]\r\nnMoveRule=30\r\n";
        seeds.emplace_back(child.begin(), child.end());
    }
    return seeds;
}

}  // namespace

Target rules_target() {
    return {"rules", parse_rules, rules_seeds};
}

}  // namespace nihilo::fuzz
