// The charts that a run's log alone gives.
#pragma once

#include "report/chart.h"
#include "run/log.h"

namespace nihilo {

/// Against CPU time: the yardstick matches, and the sum of the gates. There a candidate stands at its
/// champion's figure plus its gate's, and the errors of the gates before it add up too.
std::vector<Chart> strength_charts(const RunLog& log);

/// Losses, the gates' tests, draws, game length, search effort and where the time went.
std::vector<Chart> progress_charts(const RunLog& log);

}  // namespace nihilo
