// AdamW with weight clipping. A feature row that a batch did not touch takes no step and does not age.
#pragma once

#include "train/backprop.h"

namespace nihilo {

/// Turns off Adam's correction for young rows, which makes the first few hundred steps up to six times as
/// long. Random weights have nothing to lose by that, and learn sooner. Trained ones would be disturbed.
void start_boldly(Model& model);

/// Steps the rows that belong to `thread`, on the sum of all threads' gradients. There is one Backprop for
/// each thread, and no two threads own the same row.
void step_weights(Model& model, std::span<const Backprop> passes, int thread, const TrainSettings& settings,
                  double rate);

}  // namespace nihilo
