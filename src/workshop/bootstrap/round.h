// One round: new games, and training on the recent ones.
//
// On a small machine the round plays, and then trains on a window that ends with those games. Training cannot
// keep a large machine busy, so there the two **overlap**: the learner trains on the window as it was before
// the round, while a copy of it plays. Training then lags play by exactly one round. Both halves start from
// one snapshot and are committed together, so neither their speeds nor a kill can change the result.
#pragma once

#include "bootstrap/job.h"
#include "bootstrap/snapshot.h"
#include "bootstrap/work_context.h"

namespace nihilo {

struct RoundPlan {
    std::uint64_t games = 0;
    bool overlap = false;
    double last_game =
        never;  ///< By the run's clock: the deadline of self-play, which plays at least one game,
    double last_batch = never;        ///< and that of training.
    std::uint64_t refit_samples = 0;  ///< If not 0, the learner trains on so many at the full rate.
};

/// Leaves the games in data files, and the learner trained. If training diverges, the learner returns to the
/// champion and the entry says so.
RoundEntry hold_round(const RunSnapshot& run, Trainer& learner, const RoundPlan& plan,
                      const WorkContext& context);

/// One cluster task's share of the next round.
void play_games_job(const RunSnapshot& run, const Job& job, int threads, const Monitor& monitor);

}  // namespace nihilo
