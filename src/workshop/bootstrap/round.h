// One round: new games, and then training on the recent ones. The games need only a quantised network and
// training only the trainer, so one round's games could be played while the round before it trains.
#pragma once

#include "bootstrap/job.h"
#include "bootstrap/snapshot.h"
#include "bootstrap/work_context.h"

namespace nihilo {

/// Whoever plays the next round's games.
Evaluation round_player(const RunSnapshot& run, const Trainer& learner);

/// Plays so many games into data files, or fewer if the run's clock reaches `deadline`, but at least one. The
/// entry that it returns still lacks its training.
RoundEntry play_round(const RunSnapshot& run, const Evaluation& player, std::uint64_t games, double deadline,
                      const WorkContext& context);

/// Trains the learner, until `deadline` at the latest, and completes the entry. If training diverges, the
/// learner returns to the champion and the entry says so.
RoundEntry train_round(const RunSnapshot& run, RoundEntry round, Trainer& learner, double deadline,
                       const WorkContext& context);

/// The learner's loss on the games that the log's last round held out, or 0 if there are none.
double held_out_loss(const RunSnapshot& run, Trainer& learner, const WorkContext& context);

/// One cluster task's share of the next round.
void play_games_job(const RunSnapshot& run, const Job& job, int threads, const Monitor& monitor);

}  // namespace nihilo
