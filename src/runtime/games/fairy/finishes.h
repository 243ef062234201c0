// The rules that end a game on the spot: extinction, flags, castling, checks, connections and passes.
#pragma once

#include "games/fairy/tables.h"

namespace nihilo::fairy {

/// Sets the position's `finish` and `value` if it has one, and makes it `forced` if the mover has one move
/// left to answer a flag. `previous` and `move` led to it, unless `previous` is null.
void find_finish(const Tables& tables, Position& position, const Position* previous, Move move);

constexpr Value reversed(Value value) {
    return static_cast<Value>(-static_cast<int>(value));
}

/// What the rules make of a draw, for the mover.
Value tie_break(const Tables& tables, const Position& position);

/// On the board. `no_kind` stands for all kinds.
inline SquareSet pieces_of(const Position& position, Side side, Kind kind) {
    return kind == no_kind ? position.pieces(side) : position.pieces(side, kind);
}

}  // namespace nihilo::fairy
