// Shogi positions for tests: from text, with colours swapped, and along seeded random games.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "games/rules_of.h"
#include "games/shogi/shogi.h"
#include "support/boards.h"

namespace nihilo::shogi {

inline constexpr std::string_view middle_game =
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
inline constexpr std::string_view mating_problem = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
inline constexpr std::string_view two_piece_handicap =
    "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";

inline std::span<const Position> line_of(const Board& board) {
    return static_cast<const BoardOf<Shogi>&>(board).line();
}

inline Position position_at(std::string_view sfen, std::string_view moves = "") {
    return line_of(*board_at("shogi", sfen, moves)).back();
}

inline std::string sfen_of(const Position& position) {
    return Shogi::position_text(position, Notation::plain);
}

inline Move move_in(const Position& position, std::string_view text) {
    const auto move = Shogi::parse_move(position, text, Notation::plain);
    if (!move) throw std::runtime_error(move.error().message);
    return *move;
}

/// The same position for the other side: the board turned half round, with colours, hands and mover swapped.
inline Position turned(const Position& position) {
    Setup setup = setup_of(position);
    std::reverse(setup.board.begin(), setup.board.end());
    for (Piece& piece : setup.board) {
        if (piece != Piece::none) piece = make_piece(opponent(side_of(piece)), kind_of(piece));
    }
    std::swap(setup.hands[0], setup.hands[1]);
    setup.mover = opponent(setup.mover);
    return Position(setup);
}

inline std::string repeated(std::string_view moves, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += std::string(moves) + ' ';
    return text;
}

inline std::vector<Position> random_positions(int count) {
    std::vector<Position> positions;
    for_random_boards(game_named("shogi"), count,
                      [&](const Board& board) { positions.push_back(line_of(board).back()); });
    return positions;
}

inline std::vector<Move> moves_of(const Position& position) {
    MoveList moves;
    legal_moves(position, moves);
    return {moves.begin(), moves.end()};
}

}  // namespace nihilo::shogi
