// Positions and moves, for a terminal or a page to draw.
#pragma once

#include "games/description.h"
#include "games/fairy/tables.h"

namespace nihilo::fairy {

Diagram draw(const Spec& spec, const Setup& setup);

MoveShape shape_of(const Tables& tables, const Position& position, Move move);

}  // namespace nihilo::fairy
