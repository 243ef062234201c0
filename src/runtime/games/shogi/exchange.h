// What a move wins in material, at once and after the recaptures on its target.
#pragma once

#include "games/shogi/position.h"

namespace nihilo::shogi {

inline Score gain(const Position& position, Move move) {
    const int promotion = move.promotes() ? promotion_value(position.kind_on(move.from())) : 0;
    return Score(capture_value(position.kind_on(move.to())) + promotion);
}

/// Static exchange evaluation (SEE). Each side recaptures with its cheapest piece, or stops. Pins and later
/// promotions are ignored.
bool see_at_least(const Position& position, Move move, Score threshold);

}  // namespace nihilo::shogi
