// FENs, packed positions and moves of chess-like games that have what the listed games lack.
#include "fuzz/targets.h"

#include "core/text.h"
#include "games/definitions/defined_games.h"

namespace nihilo::fuzz {
namespace {

/// Walls, ten ranks, several kings, pieces that turn back, kings in hand, custom pawns, and passes.
const std::vector<OwnedRules>& unusual_games() {
    static const std::vector<OwnedRules> games = [] {
        std::vector<OwnedRules> compiled;
        for (const std::string parent :
             {"gustav3", "shako", "spartan", "kyotoshogi", "placement", "berolina", "ataxx"}) {
            // A build may lack chess-like games.
            if (const auto rules = compile_game("[x:" + parent + "]", "", "fuzz")) compiled.push_back(*rules);
        }
        return compiled;
    }();
    return games;
}

/// A byte picks the game. A FEN follows, and then a move on each line; or a zero and a packed position.
bool parse_fairy_text(ByteSpan bytes) {
    if (bytes.size() < 2 || unusual_games().empty()) return false;
    const Rules& game = *unusual_games()[bytes[0] % unusual_games().size()];
    const bool is_packed = bytes[1] == 0;
    const std::string text(bytes.begin() + 1, is_packed ? bytes.begin() + 1 : bytes.end());
    const std::vector<std::string_view> lines = split(text, '\n');
    const auto board = is_packed ? game.unpack(bytes.subspan(2)) : game.parse(lines[0], Notation::plain);
    if (!board) return false;
    exercise(**board);
    for (std::size_t line = 1; line < lines.size(); ++line) {
        const Result<MoveCode> move = (*board)->parse_typed_move(lines[line]);
        if (!move) return false;
        insist((*board)->play(*move), "a move that is read is legal");
        exercise(**board);
    }
    return true;
}

std::vector<Bytes> fairy_text_seeds() {
    std::vector<Bytes> seeds;
    for (std::size_t number = 0; number < unusual_games().size(); ++number) {
        const auto board = random_game(*unusual_games()[number], number, 12);
        const PackedPosition packed = board->pack();
        std::string text = board->position_text(Notation::plain);
        Random random(number);
        for (const Notation notation : {Notation::record, Notation::plain, Notation::record}) {
            if (board->verdict().over()) break;
            const MoveCode move = random.pick(board->legal_moves());
            text += '\n' + board->move_text(move, notation);
            insist(board->play(move), "a legal move can be played");
        }
        for (const std::string& rest : {text, '\0' + std::string(packed.begin(), packed.end())}) {
            const std::string input = static_cast<char>(number) + rest;
            seeds.emplace_back(input.begin(), input.end());
        }
    }
    return seeds;
}

}  // namespace

Target fairy_target() {
    return {"fairy_text", parse_fairy_text, fairy_text_seeds};
}

}  // namespace nihilo::fuzz
