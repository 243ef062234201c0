// Seeded random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstdint>
#include <utility>

namespace nihilo {

/// A one-to-one mixing of 64 bits, in which every input bit affects every output bit.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
}

/// The SplitMix64 generator.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed) : state_(scramble(seed + step)) {}

    /// An independent stream for one labelled part of the work, such as a generation and then a game.
    /// Labels are mixed in, not added, so that (seed 1, game 2) and (seed 2, game 1) share nothing.
    constexpr Random fork(std::uint64_t label) const { return Random(state_ ^ scramble(~label)); }

    constexpr std::uint64_t next() { return scramble(state_ += step); }

    /// A number from 0 to `bound` - 1.
    constexpr std::uint32_t below(std::uint32_t bound) {
        return static_cast<std::uint32_t>(((next() >> 32) * bound) >> 32);
    }
    /// A number from `low` to `high`, both included.
    constexpr int between(int low, int high) {
        return low + static_cast<int>(below(static_cast<std::uint32_t>(high - low + 1)));
    }

    template <class List>
    constexpr auto pick(const List& items) {
        return items[below(static_cast<std::uint32_t>(items.size()))];
    }

    template <class List>
    constexpr void shuffle(List& items) {
        for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    static constexpr std::uint64_t step = 0x9E3779B97F4A7C15;
    std::uint64_t state_;
};

}  // namespace nihilo
