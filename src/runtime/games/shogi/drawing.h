// Positions and moves for drawing, with Black at the bottom and file 9 on the left.
#pragma once

#include "games/description.h"
#include "games/shogi/position.h"

namespace nihilo::shogi {

Diagram diagram(const Position& position);
MoveShape shape(const Position& position, Move move);

}  // namespace nihilo::shogi
