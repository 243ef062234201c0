// Which search serves which game. The search is compiled once for each type of game, and the registry keeps a
// maker of workers for each such type.
#pragma once

#include "search/worker.h"

namespace nihilo {

using WorkerMaker = std::unique_ptr<Worker> (*)(const Rules&, SharedState&);

void register_worker_maker(const GameType& type, WorkerMaker maker);

/// The rules must be those of a built-in game, or come from `add_game`.
std::unique_ptr<Worker> make_worker(const Rules& rules, SharedState& shared);

}  // namespace nihilo
