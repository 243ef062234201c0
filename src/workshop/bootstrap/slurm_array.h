// One Slurm job array, through sbatch, squeue and scancel. A file in the run folder records it for as long as
// it may be queued, so that a run that was killed finds it again.
#pragma once

#include <optional>
#include <set>

#include "bootstrap/slurm.h"

namespace nihilo {

struct JobArray {
    std::string name;  ///< Unique. It finds an array whose id never arrived, and guards against a reused id.
    std::string id;    ///< Empty until Slurm has accepted the array.
    std::string cluster;  ///< Empty for the local one.
    std::vector<Job> tasks;
};

/// Why sbatch did not take an array.
struct Refusal {
    enum class Kind : std::uint8_t {
        busy,        ///< The controller is overloaded or away. It may have taken the array all the same.
        queue_full,  ///< This user may not queue so many more tasks.
        too_large,   ///< No array may have so many tasks.
        other,
    };

    Kind kind = Kind::other;
    std::string message;
};

struct QueueState {
    bool queued = true;  ///< Some task waits or runs, or Slurm did not answer and may still come back.
    std::set<std::string> notes;  ///< Why nothing is running, or why there was no answer.
};

JobArray new_array(const RunFolder& folder, std::vector<Job> tasks);
/// The array that a killed process left, if any.
std::optional<JobArray> recorded_array(const RunFolder& folder);

/// One attempt. It fills in the array's id.
std::optional<Refusal> submit(JobArray& array, const Cluster& cluster);
/// For an array without an id: whether Slurm has it after all. If so, this fills in the id.
bool find_by_name(JobArray& array, const RunFolder& folder);
QueueState ask_queue(const JobArray& array, StopToken stop);
/// Also removes the record. A failure is only a warning.
void cancel(JobArray array, const RunFolder& folder, const Monitor& monitor);

/// An error message that quotes the end of that task's log.
std::string failure_of(const JobArray& array, std::size_t task, const RunFolder& folder);

}  // namespace nihilo
