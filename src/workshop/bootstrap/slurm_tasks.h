// Cuts jobs into tasks that fit a cluster's time limit, and joins the tasks' results. A job's own file is the
// same however it was cut, so the cluster's speed cannot change what a run learns.
#pragma once

#include <map>

#include "bootstrap/slurm.h"
#include "system/journal.h"

namespace nihilo {

/// The results and journals of tasks that the run folder holds at one moment. They are the only record of how
/// jobs were cut, so there is no plan that a kill could leave out of date.
class TaskFiles {
public:
    /// Finds those of the same work and round as `kind`.
    TaskFiles(const Cluster& cluster, const Job& kind);

    /// Tasks for all that `job` still lacks, none with more than `size` games or pairs left to play.
    std::vector<Job> missing_tasks(const Job& job, std::uint64_t size) const;
    /// Writes the job's result from what its tasks have finished, if anything, and removes their files.
    void join(const Job& job) const;

private:
    struct Piece {
        enum class State : std::uint8_t { not_begun, begun, finished };

        Job job;
        State state = State::not_begun;
    };

    /// Covers the job from end to end, without overlaps.
    std::vector<Piece> pieces_of(const Job& job) const;
    void join_games(const Job& job) const;
    void join_pairs(const Job& job) const;

    const Cluster& cluster_;
    std::multimap<std::uint64_t, Piece> found_;  ///< By first game or pair.
};

/// Keeps the speed that a task's journal shows, for `task_size` in this and later rounds.
void record_rate(const Cluster& cluster, const Job& task, const Journal::Summary& saved);
/// How many games or pairs fill half of the time limit at the recorded speed. Without one, there is no limit.
std::uint64_t task_size(const Cluster& cluster, const Job& kind);

}  // namespace nihilo
