// Opens a run's saved state. The log is written last, so after any kill the files that it names are whole.
// This is for when something else has damaged or removed one.
#pragma once

#include "bootstrap/run.h"

namespace nihilo {

/// Loads the learner. If the damage is in the last round, that round is dropped, and repeating it gives the
/// weights of an unbroken run. Otherwise the run goes on without the damaged data, and with the champion's
/// weights in place of a damaged learner. It says what it does, and never gives up a champion.
void recover(Run& run);

/// Writes the folder's recipe again from the log, if it is missing or cut off.
void recover_recipe(const Run& run);

/// Replaces a damaged copy of the starting network by `original` or best.nnue, whichever is that network.
void recover_start(const Run& run, const std::string& original);

}  // namespace nihilo
