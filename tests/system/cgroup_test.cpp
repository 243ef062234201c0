#include "system/cgroup.h"

#include <gtest/gtest.h>

#include <map>

#include "support/scratch.h"
#include "system/machine.h"

namespace nihilo {
namespace {

constexpr const char* unified_mount =
    "25 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
    "30 25 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

/// The files are named from /sys/fs/cgroup.
CgroupLimits limits_with(const std::string& mounts, const std::string& memberships,
                         const std::map<std::string, std::string>& files) {
    const ScratchFolder root;
    write_file(root / "proc/self/mountinfo", mounts);
    write_file(root / "proc/self/cgroup", memberships);
    for (const auto& [name, text] : files) write_file(root / ("sys/fs/cgroup/" + name), text + "\n");
    return cgroup_limits(root.path());
}

TEST(Cgroup, AContainersQuotaCountsInWholeCores) {
    for (const auto& [quota, cores] : std::map<std::string, int>{
             {"200000 100000", 2}, {"250000 100000", 2}, {"50000 100000", 1}, {"30000 10000", 3}}) {
        EXPECT_EQ(limits_with(unified_mount, "0::/\n", {{"cpu.max", quota}}).cores, cores) << quota;
    }
}

TEST(Cgroup, TheTightestOfItsOwnGroupAndThoseAboveCounts) {
    const CgroupLimits limits = limits_with(unified_mount, "0::/slurm/job:7/step\n",
                                            {{"slurm/cpu.max", "800000 100000"},
                                             {"slurm/memory.max", "9000"},
                                             {"slurm/job:7/cpu.max", "400000 100000"},
                                             {"slurm/job:7/memory.max", "max"},
                                             {"slurm/job:7/step/cpu.max", "max 100000"},
                                             {"slurm/job:7/step/memory.high", "5000"},
                                             {"slurm/other/cpu.max", "100000 100000"},
                                             {"slurm/other/memory.max", "1000"}});
    EXPECT_EQ(limits.cores, 4);
    EXPECT_EQ(limits.memory_bytes, 5000);
}

TEST(Cgroup, Version1HasAHierarchyForEachController) {
    const CgroupLimits limits = limits_with(
        "31 30 0:27 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
        "32 30 0:28 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"
        "33 30 0:29 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n",
        "5:cpuset:/b\n4:memory:/b/c\n3:cpu,cpuacct:/a\n0::/\n",
        {{"cpu,cpuacct/cpu.cfs_quota_us", "-1"},
         {"cpu,cpuacct/cpu.cfs_period_us", "100000"},
         {"cpu,cpuacct/a/cpu.cfs_quota_us", "300000"},
         {"cpu,cpuacct/a/cpu.cfs_period_us", "100000"},
         {"memory/a/memory.limit_in_bytes", "1000"},
         {"memory/b/memory.limit_in_bytes", "8000000000"},
         {"memory/b/c/memory.limit_in_bytes", "9223372036854771712"}});
    EXPECT_EQ(limits.cores, 3);
    EXPECT_EQ(limits.memory_bytes, 8'000'000'000);
}

TEST(Cgroup, AContainerMountsOnlyItsOwnBranch) {
    const std::string mounts =
        "32 30 0:28 /docker/my\\040box /sys/fs/cgroup/memory ro master:9 - cgroup cgroup rw,memory\n"
        "33 30 0:28 /docker/other /sys/fs/cgroup/other ro - cgroup cgroup rw,memory\n";
    const std::map<std::string, std::string> files{{"memory/memory.limit_in_bytes", "7000"},
                                                   {"memory/inner/memory.limit_in_bytes", "6000"},
                                                   {"other/memory.limit_in_bytes", "1000"}};
    EXPECT_EQ(limits_with(mounts, "4:memory:/docker/my box\n", files).memory_bytes, 7000);
    EXPECT_EQ(limits_with(mounts, "4:memory:/docker/my box/inner\n", files).memory_bytes, 6000);
}

TEST(Cgroup, WhatCannotBeReadSetsNoLimit) {
    for (const CgroupLimits limits :
         {cgroup_limits(ScratchFolder().path()), limits_with("nonsense\n", "\n:\n", {{"cpu.max", "1 1"}}),
          limits_with(unified_mount, "0::/gone\n", {{"cpu.max", "100000 0"}, {"memory.max", ""}})}) {
        EXPECT_EQ(limits.cores, CgroupLimits{}.cores);
        EXPECT_EQ(limits.memory_bytes, CgroupLimits{}.memory_bytes);
    }
}

TEST(Cgroup, BoundsTheCoresAndMemoryOfThisProcess) {
    EXPECT_GE(core_count(), 1);
    EXPECT_LE(core_count(), cgroup_limits().cores);
    EXPECT_GT(memory_limit(), 0);
    EXPECT_LE(memory_limit(), cgroup_limits().memory_bytes);
}

}  // namespace
}  // namespace nihilo
