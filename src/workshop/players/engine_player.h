// A player that searches in this process, on the calling thread.
#pragma once

#include "players/player.h"
#include "search/evaluation.h"
#include "system/monitor.h"

namespace nihilo {

/// The table is cleared for every game, so it is sized to the searches that `typical` describes. `stop` ends
/// a search in the middle of a move, which then throws Interrupted.
PlayerFactory engine_players(const Rules& rules, const Evaluation& evaluation, const MoveBudget& typical,
                             StopToken stop = {});

}  // namespace nihilo
