// A model and its optimiser state as bytes. docs/training.md gives the layout.
#pragma once

#include "train/model.h"

namespace nihilo {

/// `header`, and then the checkpoint.
Bytes save_checkpoint(const Model& model, ByteSpan header = {});

/// Faults are InputErrors.
Model load_checkpoint(const Rules& rules, ByteSpan bytes);

}  // namespace nihilo
