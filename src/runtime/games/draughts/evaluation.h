// The two evaluations that need no network. Both score for the side to move.
#pragma once

#include "games/draughts/variant.h"

namespace nihilo::draughts {

/// The worth of the pieces on `squares`, whichever side they belong to.
constexpr Score value_on(const Variant& variant, const Position& position, Bits squares) {
    return variant.man_value * count_bits(squares & ~position.all_kings) +
           variant.king_value * count_bits(squares & position.all_kings);
}

inline Score material(const Variant& variant, const Position& position) {
    return value_on(variant, position, position.pieces(position.mover)) -
           value_on(variant, position, position.pieces(opponent(position.mover)));
}

/// Hand-written, for the five variants of variant.h. It stays the same when the board is turned half round
/// and the sides are swapped.
template <const Variant& V>
Score classical(const Variant& /*variant*/, const Position& position);

}  // namespace nihilo::draughts
