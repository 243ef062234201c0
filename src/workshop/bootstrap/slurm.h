// Spreads a round's games or a gate's pairs over a Slurm cluster that shares the run folder. Each task is
// `nihilo job`, and its result is one file that appears whole or not at all. So a task may run twice.
#pragma once

#include "bootstrap/run.h"

namespace nihilo {

struct Job {
    enum class Work : std::uint8_t { games, pairs };

    Work work = Work::games;
    int after_round = 0;  ///< The log's last round when the job was set. If the run has moved on, it is void.
    std::uint64_t first = 0;
    std::uint64_t count = 0;

    Path result(const RunFolder& folder) const;
};

/// Splits `all` into tasks of `size`.
std::vector<Job> split_job(const Job& all, std::uint64_t size);

/// Submits the tasks whose results are missing as job arrays, and waits for them until the run's clock shows
/// `give_up_at`. A task that fails is an error that quotes its log. However it ends, no task is left queued.
void run_on_cluster(const Run& run, const std::vector<Job>& tasks, double give_up_at,
                    const std::function<void()>& while_waiting);

}  // namespace nihilo
