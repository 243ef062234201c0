#include "system/cgroup.h"

#include <algorithm>
#include <fstream>

#include "core/text.h"

namespace nihilo {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> kernel_lines(const fs::path& path) {
    std::ifstream file(path);
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    return lines;
}

/// A word of a file's first line. The kernel writes "max" or -1 for no limit.
std::optional<std::int64_t> limit_in(const fs::path& path, std::size_t word = 0) {
    const std::vector<std::string> lines = kernel_lines(path);
    if (lines.empty()) return std::nullopt;
    const std::vector<std::string_view> words = split_words(lines[0]);
    const std::optional<std::int64_t> number =
        word < words.size() ? parse_integer(words[word]) : std::nullopt;
    return number > 0 ? number : std::nullopt;
}

void tighten(CgroupLimits& limits, const fs::path& group) {
    // Rounding up would start more threads than can run, and they wait for each other by spinning.
    const auto cpu = [&](std::optional<std::int64_t> quota, std::optional<std::int64_t> period) {
        if (quota && period)
            limits.cores = static_cast<int>(std::clamp<std::int64_t>(*quota / *period, 1, limits.cores));
    };
    cpu(limit_in(group / "cpu.max"), limit_in(group / "cpu.max", 1));
    cpu(limit_in(group / "cpu.cfs_quota_us"), limit_in(group / "cpu.cfs_period_us"));
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
        if (const std::optional<std::int64_t> bytes = limit_in(group / name))
            limits.memory_bytes = std::min<std::uint64_t>(limits.memory_bytes, *bytes);
    }
}

/// The table of mounts writes a space or a backslash in a path as three octal digits, such as "\040".
fs::path mount_path(std::string_view text) {
    std::string path;
    while (!text.empty()) {
        const bool escaped = text.size() >= 4 && text[0] == '\\';
        path +=
            escaped ? static_cast<char>((text[1] & 3) << 6 | (text[2] & 7) << 3 | (text[3] & 7)) : text[0];
        text.remove_prefix(escaped ? 4 : 1);
    }
    return path;
}

/// From lines such as "4:cpu,cpuacct:/docker/1f0e". Version 2 has one hierarchy, and names no controller.
std::optional<fs::path> own_group(const std::vector<std::string>& memberships, std::string_view controller) {
    for (const std::string& line : memberships) {
        const std::vector<std::string_view> fields = split(line, ':');
        if (fields.size() >= 3 && std::ranges::count(split(fields[1], ','), controller) > 0)
            return line.substr(fields[0].size() + fields[1].size() + 2);  // A path may hold colons.
    }
    return std::nullopt;
}

/// Those whose limits matter, from a line of /proc/self/mountinfo. Its last three words are the type of
/// file system, its source and its options.
std::vector<std::string_view> mounted_controllers(const std::vector<std::string_view>& mount) {
    if (mount.size() < 10) return {};
    const std::string_view type = mount[mount.size() - 3];
    if (type == "cgroup2") return {""};
    std::vector<std::string_view> options = split(mount.back(), ',');
    std::erase_if(options, [&](std::string_view option) {
        return type != "cgroup" || (option != "cpu" && option != "memory");
    });
    return options;
}

}  // namespace

CgroupLimits cgroup_limits(const fs::path& root) {
    CgroupLimits limits;
    const std::vector<std::string> memberships = kernel_lines(root / "proc/self/cgroup");
    for (const std::string& line : kernel_lines(root / "proc/self/mountinfo")) {
        const std::vector<std::string_view> mount = split_words(line);
        for (const std::string_view controller : mounted_controllers(mount)) {
            const std::optional<fs::path> own = own_group(memberships, controller);
            if (!own) continue;
            // A container mounts only its own branch: word 3 says which, and word 4 says where.
            const fs::path below = own->lexically_relative(mount_path(mount[3]));
            if (below.empty() || *below.begin() == "..") continue;
            fs::path group = root / mount_path(mount[4]).relative_path();
            tighten(limits, group);
            for (const fs::path& step : below) tighten(limits, group /= step);
        }
    }
    return limits;
}

}  // namespace nihilo
