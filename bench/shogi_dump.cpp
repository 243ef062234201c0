// Prints seeded random shogi games for shogi_cross_check.mjs, one position a line, in tab-separated fields:
// the SFEN, the position in CSA with commas for newlines, the legal moves, and the move played in USI and
// CSA. The last two are empty where a game ends.
#include <algorithm>
#include <iostream>
#include <string>

#include "core/text.h"
#include "games/rules.h"

namespace nihilo {
namespace {

void print_position(const Board& board, MoveCode played) {
    std::string csa = board.position_text(Notation::record);
    std::replace(csa.begin(), csa.end(), '\n', ',');
    std::cout << board.position_text(Notation::plain) << '\t' << csa << '\t';
    for (const MoveCode move : board.legal_moves())
        std::cout << board.move_text(move, Notation::plain) << ' ';
    std::cout << '\t' << board.move_text(played, Notation::plain) << '\t'
              << board.move_text(played, Notation::record) << '\n';
}

void print_game(const Rules& rules, Random random) {
    const auto board = rules.start();
    MoveCode move = MoveCode::none;
    do {
        move = board->verdict().over() ? MoveCode::none : random.pick(board->legal_moves());
        print_position(*board, move);
    } while (board->play(move));
}

}  // namespace
}  // namespace nihilo

int main(int argc, char** argv) {
    const auto games = argc == 2 ? nihilo::parse_integer(argv[1]) : std::nullopt;
    const auto rules = nihilo::find_game("shogi");
    if (!games || !rules) {
        std::cerr << (rules ? "usage: shogi_dump GAMES" : rules.error().message) << '\n';
        return 2;
    }
    for (int game = 0; game < *games; ++game) nihilo::print_game(**rules, nihilo::Random(game));
}
