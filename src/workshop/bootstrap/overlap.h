// Runs training and self-play side by side on one machine.
#pragma once

#include "bootstrap/work_context.h"

namespace nihilo {

using RoundHalf = std::function<void(const WorkContext& share)>;

/// `train` has so many of the context's threads. `play` has the rest, and all of them once training is done.
/// If one fails, the other is stopped when it next shows its activity, and the failure is passed on.
void overlap(const WorkContext& context, int training_threads, const RoundHalf& train, const RoundHalf& play);

}  // namespace nihilo
