// A player that searches in this process, on the calling thread.
#pragma once

#include <mutex>

#include "players/player.h"
#include "search/engine.h"
#include "system/monitor.h"

namespace nihilo {

/// Keeps the engines of players that have finished, so that later players need not allocate theirs. An engine
/// forgets everything between games, so no result depends on the pool. Any thread may use it.
class PlayerPool {
public:
    /// An idle engine of that game and table, or else a new one.
    Engine take(const Rules& rules, const Evaluation& evaluation, std::size_t table_bytes);
    void give_back(Engine engine, std::size_t table_bytes);

private:
    struct Idle {
        Engine engine;
        std::size_t table_bytes;
    };

    std::mutex mutex_;
    std::vector<Idle> idle_;  ///< The longest idle first.
};

/// The table is cleared for every game, so it is sized to the searches that `typical` describes. `stop` ends
/// a search in the middle of a move, which then throws Interrupted. A pool must outlive its players.
PlayerFactory engine_players(const Rules& rules, const Evaluation& evaluation, const MoveBudget& typical,
                             StopToken stop = {}, PlayerPool* pool = nullptr);

}  // namespace nihilo
