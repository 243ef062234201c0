// A numbered range of a run's games or gate pairs. It depends only on the run's seed and those numbers, so
// any machine may play it, and playing it twice does no harm.
#pragma once

#include <string_view>
#include <vector>

#include "run/folder.h"

namespace nihilo {

struct Job {
    enum class Work : std::uint8_t { games, pairs };

    Work work = Work::games;
    int after_round = 0;  ///< The log's last round when the job was set. If the run has moved on, it is void.
    std::uint64_t first = 0;
    std::uint64_t count = 0;

    std::uint64_t end() const { return first + count; }
    /// "games" or "pairs".
    std::string_view unit() const { return work == Work::games ? "games" : "pairs"; }
    Job part(std::uint64_t from, std::uint64_t size) const { return {work, after_round, from, size}; }
    bool contains(const Job& other) const;
    /// A file that appears whole. Until then, a journal beside it has an entry for each game or pair.
    Path result(const RunFolder& folder) const;

    bool operator==(const Job&) const = default;
};

/// Splits `all` into jobs of `size`. The last may be smaller.
std::vector<Job> split_job(const Job& all, std::uint64_t size);

}  // namespace nihilo
