// The openings of a match, by pair number, from a book or generated.
//
// Each thread generates its own pair's opening. Whether that is a repeat depends on all before it, so
// openings are then accepted in order. Only the rare repeat is generated again under the lock.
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

    /// Each thread needs one.
    OpeningGenerator generator() const;

    /// Each pair from the first on may be asked for once.
    std::unique_ptr<Board> take(std::int64_t pair, OpeningGenerator& generator);

    // For when the threads are done.
    std::int64_t different_openings() const { return std::ssize(seen_); }
    /// Whether a tenth of the openings have had to be repeats. The search for new ones has then been given
    /// up.
    bool ran_out() const { return 10 * (accepted_ - different_openings()) > accepted_; }

private:
    struct Draft {
        Random random;
        std::unique_ptr<Board> board;
    };

    Draft draft(std::int64_t pair, OpeningGenerator& generator) const;
    void accept_drafts(OpeningGenerator& generator);

    const Rules& rules_;
    const MatchSettings& settings_;
    std::int64_t first_pair_;
    std::vector<std::uint32_t> book_order_;

    std::mutex mutex_;
    std::int64_t accepted_;
    std::unordered_set<std::uint64_t> seen_;
    std::map<std::int64_t, Draft> drafts_;  ///< By pair, until they are taken.
};

}  // namespace nihilo
