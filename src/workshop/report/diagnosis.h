// Why a run has stalled, and what to try.
#pragma once

#include "run/log.h"

namespace nihilo {

/// Empty while either of the last two gates promoted a network, and for a game that is solved.
std::string diagnose_stall(const RunLog& log);

}  // namespace nihilo
