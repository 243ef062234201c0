// One opening, played from both sides.
#pragma once

#include "arena/match.h"

namespace nihilo {

/// A's, then B's.
using PairPlayers = std::array<std::unique_ptr<Player>, 2>;

struct PlayedPair {
    GamePair games;
    int replays = 0;  ///< How often it was begun again, because a pause may have made it unfair.
};

PlayedPair play_pair(const Board& opening, const PairPlayers& players,
                     const std::array<MoveBudget, 2>& budgets, const MatchSettings& settings);

}  // namespace nihilo
