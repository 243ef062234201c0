// The legal moves, and the two 16-bit names of a move.
#pragma once

#include <optional>

#include "games/draughts/variant.h"
#include "games/game.h"

namespace nihilo::draughts {

inline void legal_moves(const Variant& variant, const Position& position, MoveList& moves) {
    if (position.must_capture) {
        variant.generator->add_captures(variant, position, moves);
    } else {
        variant.generator->add_steps(variant, position, moves);
    }
}
int count_moves(const Variant& variant, const Position& position);

constexpr int from_to(Move move) {
    return index(move.from) * 64 + index(move.to);
}

/// A step is `from * 64 + to`. A capture is 0x8000 plus the number of legal captures that sort before it.
MoveCode encode(const Variant& variant, const Position& position, Move move);
std::optional<Move> decode(const Variant& variant, const Position& position, MoveCode code);

/// A step is as its code. A capture adds 0x8000 and, in the three bits below that, a hash of its victims.
constexpr MoveHandle handle(Move move) {
    constexpr Bits spread = 0x9E3779B97F4A7C15;
    const int victims = move.captured == 0 ? 0 : 8 + static_cast<int>(move.captured * spread >> 61);
    return static_cast<MoveHandle>(victims << 12 | from_to(move));
}
/// For a position with a capture.
std::optional<Move> find_capture(const Variant& variant, const Position& position, MoveHandle wanted);

}  // namespace nihilo::draughts
