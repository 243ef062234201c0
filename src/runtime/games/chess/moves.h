// Legal moves, and what a capture nets.
#pragma once

#include "core/fixed_list.h"
#include "core/score.h"
#include "games/chess/position.h"

namespace nihilo::chess {

/// `complete` admits at most nine queens (27 moves each), two each of rooks (14), bishops (13) and knights
/// (8), and a king (8, and two castlings): 323. An unpromoted pawn has at most 12, fewer than a queen.
using MoveList = FixedList<Move, 324>;

/// Captures, and promotions to a queen.
void add_noisy_moves(const Position& position, MoveList& moves);
/// All the others.
void add_quiet_moves(const Position& position, MoveList& moves);

inline bool is_noisy(const Position& position, Move move) {
    return position.victim(move) != no_kind || (move.type() == Move::promotion && move.promoted() == queen);
}

/// Any 16 bits are safe.
bool is_legal(const Position& position, Move move);

bool has_legal_move(const Position& position);

/// By Kind. These order moves and judge exchanges, and are the `material` evaluation.
inline constexpr std::array<int, kind_count + 1> piece_values{100, 320, 330, 500, 950, 0, 0};

inline Score gain(const Position& position, Move move) {
    const int promotion =
        move.type() == Move::promotion ? piece_values[move.promoted()] - piece_values[pawn] : 0;
    return Score(piece_values[position.victim(move)] + promotion);
}

/// Static exchange evaluation (SEE): whether the move nets `threshold`, if both sides recapture on its target
/// for as long as that pays.
bool see_at_least(const Position& position, Move move, Score threshold);

}  // namespace nihilo::chess
