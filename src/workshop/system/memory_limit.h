// How much memory this process could fill. The kernel grants more than it has and kills the process that
// then uses it, so a large request must be checked beforehand.
#pragma once

#include <cstdint>

namespace nihilo {

/// In bytes: the machine's memory, or its container's limit if that is less.
std::uint64_t memory_limit();

}  // namespace nihilo
