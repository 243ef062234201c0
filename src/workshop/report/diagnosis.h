// Why a run has stalled, and what to try.
#pragma once

#include "run/log.h"

namespace nihilo {

/// Empty while either of the last two gates promoted a network.
std::string diagnose_stall(const RunLog& log);

}  // namespace nihilo
