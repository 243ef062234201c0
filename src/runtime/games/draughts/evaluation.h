// The two evaluations that need no network. Both score for the side to move.
#pragma once

#include "games/draughts/position.h"

namespace nihilo::draughts {

/// The worth of the pieces on `squares`, whichever side they belong to.
constexpr Score value_on(const Variant& variant, const Position& position, Bits squares) {
    return man_value * count_bits(squares & ~position.all_kings) +
           variant.king_value * count_bits(squares & position.all_kings);
}

template <const Variant& V>
struct Evaluation {
    static Score material(const Position& position) {
        return value_on(V, position, position.pieces(position.mover)) -
               value_on(V, position, position.pieces(opponent(position.mover)));
    }
    /// Hand-written. It stays the same when the board is turned half round and the sides are swapped.
    static Score classical(const Position& position);
};

}  // namespace nihilo::draughts
