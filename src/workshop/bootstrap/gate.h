// The gate: an SPRT of the learner against the champion, which ends a generation.
#pragma once

#include "bootstrap/round.h"

namespace nihilo {

/// Plays until a verdict, `max_pairs`, or the run's clock shows `last_pair_at`, and commits the result. The
/// learner becomes the champion if it is accepted, and goes back to the champion after a clear loss.
void hold_gate(Run& run, std::int64_t max_pairs, double last_pair_at, const Activity& activity);

/// One cluster task's share of the gate that is being held.
void play_pairs_job(const Run& run, const Job& job);

}  // namespace nihilo
