// People's games, read with all their text and written back with an analysis.
#include <algorithm>

#include "analysis/annotation.h"
#include "data/document_file.h"
#include "data/game_writer.h"
#include "fuzz/targets.h"

namespace nihilo::fuzz {
namespace {

/// In place of a search, so that every kind of mark occurs.
std::vector<Appraisal> random_appraisals(const GameDocument& game) {
    std::vector<Appraisal> appraisals;
    Random random(game.moves.size());
    const std::unique_ptr<Board> board = game.start->clone();
    for (std::size_t ply = 0; game.is_readable() && ply <= game.moves.size(); ++ply) {
        if (ply > 0) insist(board->play(game.moves[ply - 1]), "a document's moves are legal");
        Appraisal& appraisal =
            appraisals.emplace_back(Appraisal{Score(random.between(-300, 300)), random.between(400, 700), 5});
        if (const std::vector<MoveCode> moves = board->legal_moves(); !moves.empty())
            appraisal.line = {random.pick(moves)};
    }
    return appraisals;
}

bool parse_and_annotate(ByteSpan bytes) {
    ByteReader input(bytes);
    const Rules& rules = take_game(input);
    const DocumentFile file = read_document_file(scratch_file(take_rest(input)), &rules);
    for (const GameDocument& game : file.games) {
        const std::string written = annotated_game(game, random_appraisals(game), "a test");
        // The moves behind a setup have no heading of their own.
        if (game.fault || game.moves.empty() || game.layout.is_sequel) continue;
        const std::vector<GameDocument> again = read_documents(written, game.rules());
        insist(!again.empty() && !again[0].fault && again[0].moves == game.moves,
               "a game's moves survive its annotation");
        annotated_game(again[0], random_appraisals(again[0]), "a second test");
    }
    return std::ranges::none_of(file.games, [](const GameDocument& game) { return game.fault.has_value(); });
}

std::vector<Bytes> annotation_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* rules : all_games()) {
        const GameCaption caption{.players = {"M\xFCller", "é"}, .notes = {{Score(31), 12}}};
        const std::string text = write_game(*random_game(*rules, 2, 6), caption);
        const GameDocument game = std::move(read_documents(text, *rules).at(0));
        std::string annotated = annotated_game(game, random_appraisals(game), "a seed");
        seeds.push_back(input_for(*rules, annotated.append(game_separator(*rules)).append(text)));
    }
    if (const Result<const Rules*> chess = find_game("chess")) {
        seeds.push_back(
            input_for(**chess,
                      "% a note\r\n[White \"A \\\"B\\\"\"]\r\n1.e4!? $14 { [%eval 0.2] [%clk 0:03:00] } "
                      "(1. d4 (1. c4) d5) ; more\r\n1... e5 +- 2 Ng1-f3 1-0\r\n{agreed}"));
    }
    return seeds;
}

}  // namespace

Target annotation_target() {
    return {"annotation", parse_and_annotate, annotation_seeds};
}

}  // namespace nihilo::fuzz
