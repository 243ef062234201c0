// Spreads a round's games or a gate's pairs over a Slurm cluster that shares the run folder. Jobs are cut
// into tasks that fit the time limit, and each task is one `nihilo job` in a job array.
#pragma once

#include <functional>

#include "bootstrap/job.h"
#include "games/rules.h"
#include "nnue/network.h"

namespace nihilo {

struct SlurmSettings {
    std::string partition;
    double seconds = 3600;  ///< A task's time limit.
    int cores = 1;
    std::string args;  ///< More options for sbatch.
    std::uint64_t max_array = 200;
};

struct Cluster {
    RunFolder folder;
    SlurmSettings slurm;
    const Rules& rules;
    Origin origin = Origin::zero;  ///< Of the run's games.
    Monitor monitor;
    /// The first wait between two calls to Slurm, in seconds. Longer waits are multiples of it.
    double first_wait = 2;
};

/// Returns when each job has its result, or when `keep_waiting`, which is asked many times a second, says no.
/// Then a job of games gets a result with those that are finished, if any are. Tasks that end early are
/// submitted again, and where that brings no progress, the error quotes a task's log. An array that a killed
/// process left is adopted or cancelled. However this ends, no task is left queued.
void run_on_cluster(const Cluster& cluster, const std::vector<Job>& jobs,
                    const std::function<bool()>& keep_waiting);

/// For a run that goes on without the cluster.
void cancel_abandoned_array(const RunFolder& folder, const Monitor& monitor);

}  // namespace nihilo
