// What a search learns as it goes: which moves tend to be good, and how the evaluation tends to err.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "games/game.h"
#include "search/tuning.h"

namespace nihilo {

/// Moves `value` by `bonus`, less as it nears the limit, which it therefore never passes.
template <int Limit = tuning::history_limit>
void nudge(std::int16_t& value, int bonus) {
    value = static_cast<std::int16_t>(value + bonus - value * std::abs(bonus) / Limit);
}

/// The keys are those of the Game concept.
class History {
public:
    /// A route has a separate history for each of its `circumstances`.
    History(const SearchTraits& traits, int circumstances)
        : route_count_(traits.route_count * circumstances),
          victim_count_(traits.victim_count),
          routes_(2 * route_count_),
          captures_(traits.arrival_count * traits.victim_count),
          replies_(reply_row_starts + traits.arrival_count),
          corrections_(2 * correction_keys) {}

    void clear() {
        for (auto* table : {&routes_, &captures_, &replies_, &corrections_}) {
            std::fill(table->begin(), table->end(), 0);
        }
    }

    /// Quiet moves, by route.
    std::int16_t* routes(Side side) { return &routes_[index(side) * route_count_]; }

    std::int16_t& capture(int arrival, int victim) { return captures_[arrival * victim_count_ + victim]; }

    /// Quiet moves by arrival, given an earlier move's arrival, or -1 for none. A full square table would
    /// take 10 MB in shogi, and is mostly empty, so rows start at scattered places and overlap.
    std::int16_t* replies(int earlier_arrival) {
        return &replies_[static_cast<std::uint32_t>(earlier_arrival + 1) * 0x9E3779B1U >>
                         (32 - reply_row_bits)];
    }

    /// By how much searches have beaten the evaluation in positions with this key.
    std::int16_t& correction(Side side, std::uint64_t key) {
        return corrections_[key % correction_keys * 2 + index(side)];
    }

private:
    static constexpr int reply_row_bits = 18;
    static constexpr int reply_row_starts = 1 << reply_row_bits;
    static constexpr int correction_keys = 16384;

    int route_count_;
    int victim_count_;
    std::vector<std::int16_t> routes_;
    std::vector<std::int16_t> captures_;
    std::vector<std::int16_t> replies_;
    std::vector<std::int16_t> corrections_;
};

}  // namespace nihilo
