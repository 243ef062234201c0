// The part of `train` that Python's batches share, so that both make the same targets of the same data.
#pragma once

#include "cli/training_data.h"
#include "run/knobs.h"

namespace nihilo {

/// The recipe's settings, with the options that override them. Defaults give way where they do not suit the
/// data or the machine.
TrainSettings training_settings(const Arguments& arguments, Knobs& knobs, TrainingData& data);

}  // namespace nihilo
