// Training that is long enough to be worth saving on the way.
#pragma once

#include "train/trainer.h"

namespace nihilo {

struct LongFit {
    std::span<const WeightedData> data;
    TrainSettings settings;
    std::uint64_t samples_per_part = 0;
    int parts = 1;  ///< The schedules run once over all of them.
    Random random{1};
    Path checkpoint;
    Monitor monitor;
};

/// Saves the trainer after each part but the last. If the checkpoint is of this same job, begun from this
/// same trainer, it goes on from there and ends with the weights of an unbroken run. The caller removes the
/// checkpoint once the result is safe. The loss is the last part's, and the rest covers this call's work.
FitReport fit_in_parts(const Rules& rules, Trainer& trainer, const LongFit& job,
                       const Trainer::Progress& progress);

}  // namespace nihilo
