// The half of a round that trains the learner.
#pragma once

#include "bootstrap/round.h"

namespace nihilo {

/// Trains on the window that ends with the log's last round, within the plan's deadline. It fills in what
/// `round` says of training, and touches nothing else there.
void train_learner(const RunSnapshot& run, Trainer& learner, RoundEntry& round, const RoundPlan& plan,
                   const WorkContext& context);

/// The learner's loss on the games that the log's last round held out, or 0 if there are none.
double held_out_loss(const RunSnapshot& run, Trainer& learner, const WorkContext& context);

}  // namespace nihilo
