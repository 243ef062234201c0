// Makes a richer model that starts out scoring every position as its parent does.
#pragma once

#include "train/model.h"

namespace nihilo {

/// New units get random inputs and zero outputs; new buckets copy the one that they split. The optimiser
/// starts afresh. An InputError says why, if the architecture cannot keep the parent's scores.
Model grown_model(const Model& parent, const Architecture& architecture, Random random);

bool can_grow(const Rules& rules, const Architecture& from, const Architecture& to);

}  // namespace nihilo
