#include "system/memory_limit.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace nihilo {

std::uint64_t memory_limit() {
    auto bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * ::sysconf(_SC_PAGESIZE);
    for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        std::uint64_t limit = 0;
        if (std::ifstream(path) >> limit) bytes = std::min(bytes, limit);
    }
    return bytes;
}

}  // namespace nihilo
