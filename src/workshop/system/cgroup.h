// The share of a machine that Linux gives this process through its control group (cgroup). Containers, Slurm
// jobs and systemd services are all limited in that way, while they still see every core and byte.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>

namespace nihilo {

struct CgroupLimits {
    int cores = std::numeric_limits<int>::max();  ///< The CPU quota, rounded down, and at least 1.
    std::uint64_t memory_bytes = std::numeric_limits<std::uint64_t>::max();
};

/// The tightest limits of the process's own group and those above it, under cgroup v1, v2 or a mix of them.
/// `root` holds `proc` and `sys`. What cannot be read sets no limit.
CgroupLimits cgroup_limits(const std::filesystem::path& root = "/");

}  // namespace nihilo
