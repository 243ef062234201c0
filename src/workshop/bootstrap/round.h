// One round: new games, and then training on the recent ones.
#pragma once

#include "bootstrap/slurm.h"

namespace nihilo {

/// Told, often, what the run is doing.
using Activity = std::function<void(std::string_view what)>;

/// By the run's clock.
struct Deadlines {
    double last_game;
    double last_batch;
};

/// Plays `games`, trains, and commits. False if a deadline cut the games short.
bool play_round(Run& run, std::uint64_t games, Deadlines deadlines, const Activity& activity);

/// One cluster task's share of the next round.
void play_games_job(Run& run, const Job& job);

/// How the log's last round is trained.
TrainSettings round_settings(const Run& run);

}  // namespace nihilo
