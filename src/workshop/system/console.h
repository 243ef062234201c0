// The Monitor of a program at a command line.
#pragma once

#include "system/monitor.h"

namespace nihilo {

/// Ctrl-C, SIGTERM and a closed terminal ask the work to stop. Progress goes to standard error: a live bar on
/// a terminal, and otherwise a plain line now and then. A print that fails is dropped. Only commands call
/// this.
Monitor console_monitor();

}  // namespace nihilo
