// Tries for a moment to solve a game, so that a run can say at once that there is little to learn.
#pragma once

#include "games/rules.h"
#include "run/log.h"
#include "system/monitor.h"

namespace nihilo {

/// A game with few positions is solved by retrograde analysis of them all. In any other, a search looks for a
/// forced win. The result depends on the rules alone.
std::optional<Solution> solve(const Rules& rules, StopToken stop = {});

}  // namespace nihilo
