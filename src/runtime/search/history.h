// The history heuristics: what a search learns about which moves tend to be good, and how the evaluation
// errs.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <vector>

#include "games/game.h"

namespace nihilo {

inline constexpr int history_limit = 16384;
inline constexpr int correction_limit = 1024;

/// History gravity: moves `value` by `bonus`, less as it nears the limit, which it therefore never passes.
template <int Limit = history_limit>
void add_bonus(std::int16_t& value, int bonus) {
    value = static_cast<std::int16_t>(value + bonus - value * std::abs(bonus) / Limit);
}

/// What one thread learns about moves. The keys are those of the Game concept.
class History {
public:
    /// A move has a separate from-to history for each of its `circumstances`.
    History(const SearchTraits& traits, int circumstances)
        : from_to_count_(traits.from_to_count * circumstances),
          captured_count_(traits.captured_count),
          from_to_(2 * from_to_count_),
          king_relative_(2 * traits.king_relative_count),
          captures_(traits.piece_to_count * traits.captured_count),
          continuations_(continuation_row_starts + traits.piece_to_count) {}

    void clear() {
        for (auto* table : {&from_to_, &king_relative_, &captures_, &continuations_}) {
            std::fill(table->begin(), table->end(), 0);
        }
    }

    /// The main or butterfly history: quiet moves, by from-to.
    std::int16_t* from_to(Side side) { return &from_to_[index(side) * from_to_count_]; }

    /// Quiet moves, by the king-relative key and by whether their target is attacked.
    std::int16_t* king_relative() { return king_relative_.data(); }

    /// Capture history.
    std::int16_t& capture(int piece_to, int captured) {
        return captures_[piece_to * captured_count_ + captured];
    }

    /// Continuation history: quiet moves by piece-to, given an earlier move's piece-to, or -1 for none. A
    /// full square table would take 10 MB in shogi, and is mostly empty, so rows start at scattered places
    /// and overlap.
    std::int16_t* continuation(int earlier_piece_to) {
        return &continuations_[static_cast<std::uint32_t>(earlier_piece_to + 1) * 0x9E3779B1U >>
                               (32 - continuation_row_bits)];
    }

private:
    static constexpr int continuation_row_bits = 18;
    static constexpr int continuation_row_starts = 1 << continuation_row_bits;

    int from_to_count_;
    int captured_count_;
    std::vector<std::int16_t> from_to_;
    std::vector<std::int16_t> king_relative_;
    std::vector<std::int16_t> captures_;
    std::vector<std::int16_t> continuations_;
};

/// Correction history: by how much searches have beaten the evaluation in positions with the same key. An
/// engine's threads share it without locks, since an update that is lost does no harm.
class CorrectionHistory {
public:
    /// More threads get more room, so that they seldom write to the same cache line.
    explicit CorrectionHistory(int threads)
        : key_mask_(keys_per_thread * std::bit_floor(static_cast<unsigned>(std::max(threads, 1))) - 1),
          points_(2 * (key_mask_ + 1)) {}

    void clear() { std::fill(points_.begin(), points_.end(), 0); }

    std::int16_t points(Side side, std::uint64_t key) const {
        return __atomic_load_n(&points_[index_of(side, key)], __ATOMIC_RELAXED);
    }
    void add(Side side, std::uint64_t key, int bonus) {
        std::int16_t value = points(side, key);
        add_bonus<correction_limit>(value, bonus);
        __atomic_store_n(&points_[index_of(side, key)], value, __ATOMIC_RELAXED);
    }

private:
    static constexpr std::size_t keys_per_thread = 16384;

    std::size_t index_of(Side side, std::uint64_t key) const { return (key & key_mask_) * 2 + index(side); }

    std::size_t key_mask_;
    std::vector<std::int16_t> points_;
};

}  // namespace nihilo
