// Standard input as bytes, for data that is piped in.
#pragma once

#include "core/bytes.h"
#include "system/monitor.h"

namespace nihilo {

/// The next `count` bytes, or fewer at the end. A stop is heeded even while the writer is silent.
Bytes read_standard_input(std::size_t count, StopToken stop);

}  // namespace nihilo
