// What the search needs to be told of a game, worked out from its rules: what pieces are worth, which moves
// are noisy, and which of its methods are safe.
#pragma once

#include "games/fairy/tables.h"

namespace nihilo::fairy {

/// Fills in the part of the tables that suits the search, and each cell's `worth` and `part`.
void judge_rules(Tables& tables);

/// How deep the quiescence search may go. It plays a few random games, so the tables need their `start`.
int quiescence_plies(const Tables& tables);

}  // namespace nihilo::fairy
