// The charts that a run's log alone gives.
#pragma once

#include "report/chart.h"
#include "run/log.h"

namespace nihilo {

/// Elo over the start, against generations and against CPU time. A candidate stands at its champion's
/// figure plus its gate's, and the errors of the gates before it add up too.
std::vector<Chart> strength_charts(const RunLog& log);

/// Losses, the gates' tests, draws, game length and where the time went.
std::vector<Chart> progress_charts(const RunLog& log);

}  // namespace nihilo
