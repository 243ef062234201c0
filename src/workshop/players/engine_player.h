// A player that searches in this process, on the calling thread.
#pragma once

#include "players/player.h"
#include "search/evaluation.h"

namespace nihilo {

/// The table is cleared for every game, so it is sized to the searches that `typical` describes.
PlayerFactory engine_players(const Rules& rules, const Evaluation& evaluation, const MoveBudget& typical);

}  // namespace nihilo
