// Starts a run in a folder, or resumes the one that is there.
#pragma once

#include "bootstrap/bootstrap.h"
#include "bootstrap/run.h"

namespace nihilo {

struct OpenRun {
    Run run;
    Trainer learner;
};

/// Locks the folder. Options that contradict its run are an InputError that names each difference.
OpenRun open_run(const Rules& rules, const BootstrapOptions& options);

}  // namespace nihilo
