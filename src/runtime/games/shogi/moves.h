// Legal moves: listed, counted, or tested one at a time.
#pragma once

#include "core/fixed_list.h"
#include "games/shogi/position.h"

namespace nihilo::shogi {

/// The record is 593, but this bound is easy to check. On the board, the whole set has at most 396 moves:
/// 32 for a rook or a bishop, 16 for a lance, 10 for a silver, 8 for the king and 6 for any other piece.
/// One piece of each kind does better in the hand, where the seven trade 108 moves for up to 531 drops.
using MoveList = FixedList<Move, 396 - 108 + 531>;

void legal_moves(const Position& position, MoveList& moves);
int count_moves(const Position& position);

// These two share out the legal moves, less those that decline a promotion which only adds moves: that of
// a pawn, a bishop, a rook, or a lance on the second rank.
void noisy_moves(const Position& position, MoveList& moves);
void quiet_moves(const Position& position, MoveList& moves);

/// A capture, or a pawn's promotion.
inline bool is_noisy(const Position& position, Move move) {
    return position.piece_on(move.to()) != Piece::none ||
           (move.promotes() && position.kind_on(move.from()) == Kind::pawn);
}

/// Any 16 bits are safe.
bool is_legal(const Position& position, Move move);

}  // namespace nihilo::shogi
