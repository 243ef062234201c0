// The gate, which ends a generation: a match of the learner against the champion, judged by a sequential
// probability ratio test (SPRT).
#pragma once

#include "bootstrap/job.h"
#include "bootstrap/snapshot.h"
#include "bootstrap/work_context.h"

namespace nihilo {

/// When a gate ends if it has no verdict yet.
struct GateLimits {
    std::int64_t max_pairs = 0;
    double deadline = never;     ///< By the run's clock.
    std::int64_t min_pairs = 0;  ///< The deadline waits for these.
    bool is_final = false;       ///< No later gate will make up for a gain that this one misses.
};

/// Saves the candidate among the run's networks, and plays it against the champion. The entry says whether it
/// is promoted, whether the learner goes back to the champion, and which stage comes next.
GateEntry hold_gate(const RunSnapshot& run, const Network& candidate, const GateLimits& limits,
                    const WorkContext& context);

/// One cluster task's share of the gate that is being held.
void play_pairs_job(const RunSnapshot& run, const Job& job, int threads, const Monitor& monitor);

}  // namespace nihilo
