// One round: new games, and then training on the recent ones.
#pragma once

#include "bootstrap/run.h"

namespace nihilo {

/// Told, often, what the run is doing.
using Activity = std::function<void(std::string_view what)>;

/// Plays `games`, or as many as there is time for until the run's clock shows `last_game_at`, trains, and
/// commits. False if the clock cut it short.
bool play_round(Run& run, std::uint64_t games, double last_game_at, const Activity& activity);

/// How the log's last round is trained.
TrainSettings round_settings(const Run& run);

}  // namespace nihilo
