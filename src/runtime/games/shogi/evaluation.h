// The scores that need no network, for the side to move. Neither depends on how the position arose.
#pragma once

#include <algorithm>

#include "games/shogi/position.h"

namespace nihilo::shogi {

inline Score material(const Position& position) {
    return bounded(Score(position.material(position.mover())));
}

/// Material, hands, piece piece-square and king safety, with values that were chosen and never tuned.
Score classical(const Position& position);

}  // namespace nihilo::shogi
