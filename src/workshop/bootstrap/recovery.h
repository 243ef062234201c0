// Repairs a run's files as it resumes. The log is written last, so after any kill the files that it names are
// whole. This is for when something else has damaged, replaced or removed one. Each repair is announced.
#pragma once

#include "bootstrap/snapshot.h"
#include "system/monitor.h"

namespace nihilo {

/// Reads the log, or its copy if the log is cut off.
RunLog recover_log(const RunFolder& folder, const Monitor& monitor);

/// Writes the folder's recipe again from the log, if it is missing or cut off.
void recover_recipe(const RunFolder& folder, const StartEntry& start, const Monitor& monitor);

/// Replaces a bad copy of the starting network by `original` or best.nnue, whichever is that network.
void recover_start(const Rules& rules, const RunFolder& folder, const StartEntry& start,
                   const std::string& original, const Monitor& monitor);

/// Replaces a bad copy of the champion by another that has its fingerprint. With none left, it is an
/// InputError: no other network ever takes a champion's place.
void recover_champion(const RunSnapshot& run, const Monitor& monitor);

/// Loads the learner. If the damage is in the last round, that round is dropped from the log, and repeating
/// it gives the weights of an unbroken run. Otherwise the run goes on without the damaged data, and with the
/// champion's weights in place of a damaged learner.
Trainer recover_learner(RunSnapshot& run, const Monitor& monitor);

}  // namespace nihilo
