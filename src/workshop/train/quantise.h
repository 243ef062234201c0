// From the trainer's floats to the runtime's integers, and back.
#pragma once

#include "train/model.h"

namespace nihilo {

/// The lineage is left blank.
Network quantise(const Model& model);

/// With a fresh optimiser. An InputError if the network is for another game.
Model dequantise(const Rules& rules, const Network& network);

}  // namespace nihilo
