// Remembers recent static scores. Each iteration of a search meets the last one's positions again, and a head
// with hidden layers costs more than a look in here. A simpler head costs less, and goes without.
#pragma once

#include <vector>

#include "core/maybe.h"
#include "core/score.h"

namespace nihilo {

/// One per thread. An entry is the top 48 bits of a position's hash, and then the score.
class EvaluationCache {
public:
    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&entries_[hash % size]); }
    Maybe<Score> find(std::uint64_t hash) const {
        const std::uint64_t entry = entries_[hash % size];
        if ((entry ^ hash) >> 16 != 0) return std::nullopt;
        return Score(static_cast<std::int16_t>(entry));
    }
    void keep(std::uint64_t hash, Score score) {
        entries_[hash % size] = hash >> 16 << 16 | static_cast<std::uint16_t>(score.value);
    }

private:
    static constexpr std::size_t size = 1 << 14;  // Small enough for a core's own cache.

    /// All ones, since an empty board's hash may be zero.
    std::vector<std::uint64_t> entries_ = std::vector<std::uint64_t>(size, UINT64_MAX);
};

}  // namespace nihilo
