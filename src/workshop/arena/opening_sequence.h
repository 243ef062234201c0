// The openings of a match, by pair number, from a book or generated without repeats.
#pragma once

#include <map>
#include <mutex>
#include <unordered_set>

#include "arena/match.h"

namespace nihilo {

/// Shared by the match's threads.
class OpeningSequence {
public:
    /// The pairs before `first_pair` have been played.
    OpeningSequence(const Rules& rules, const MatchSettings& settings, std::int64_t first_pair = 0);

    /// Each pair from the first on may be asked for once.
    std::unique_ptr<Board> take(std::int64_t pair);

private:
    std::unique_ptr<Board> generate_unseen(Random random);

    const MatchSettings& settings_;
    std::int64_t first_pair_;
    std::vector<std::uint32_t> book_order_;

    std::mutex mutex_;
    OpeningGenerator generator_;
    std::int64_t generated_;
    std::unordered_set<std::uint64_t> seen_;
    std::map<std::int64_t, std::unique_ptr<Board>> untaken_;
};

}  // namespace nihilo
