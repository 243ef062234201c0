// Training that is long enough to be worth saving on the way. However often it is stopped, it ends with the
// weights of an unbroken run.
#pragma once

#include <span>

#include "system/journal.h"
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

/// For a run, whose folder holds its state. Saves the trainer at `checkpoint` after each part but the last,
/// and goes on from there if that is of this same job, begun from this same trainer. The caller removes the
/// checkpoint once the result is safe. The loss is the last part's, and the rest covers this call's work.
FitReport fit_in_parts(const Rules& rules, Trainer& trainer, const LongFit& job,
                       const Trainer::Progress& progress);

/// For a command, whose journal's terms say what the job is. The journal's one entry is the trainer and how
/// far it has come.
class JournalledFit {
public:
    /// Puts `trainer` in the saved state, if there is one. If the journal is empty, it takes over what an
    /// earlier release left at `job.checkpoint`. The arguments must outlive it.
    JournalledFit(const Rules& rules, Trainer& trainer, const LongFit& job, Journal& journal);

    /// Over all parts, and all processes.
    std::uint64_t samples_done() const { return part_ * job_.samples_per_part + place_.samples; }
    double total_cpu_seconds() const;

    /// Trains to the end. It saves every so often, at the end, and before it passes on an Interrupted. The
    /// report is as that of `fit_in_parts`.
    FitReport finish(const Trainer::Progress& progress);

private:
    void save();

    Trainer& trainer_;
    const LongFit& job_;
    Journal& journal_;
    int part_ = 0;
    FitPlace place_;
    std::uint64_t samples_saved_ = 0;
    double earlier_cpu_seconds_ = 0;
    double next_save_ = 0;  ///< On the journal's clock.
};

}  // namespace nihilo
