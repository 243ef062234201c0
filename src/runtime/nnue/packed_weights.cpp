#include "nnue/packed_weights.h"

#include <algorithm>

namespace nihilo {
namespace {

/// A block begins with this many bits, which say how many low bits of each number are written as they are.
constexpr int block_header_bits = 4;
/// The rest of the number is that many ones, and a zero. This many ones mean that all 32 bits follow instead.
constexpr std::uint32_t escape = 16;

int coded_bits(std::uint32_t number, int low_bits) {
    const std::uint32_t high = number >> low_bits;
    return static_cast<int>(high < escape ? high + 1 + low_bits : escape + 32);
}

int best_low_bits(std::span<const std::uint32_t> block) {
    int best = 0;
    int least = INT32_MAX;
    for (int low_bits = 0; low_bits < 1 << block_header_bits; ++low_bits) {
        int total = 0;
        for (const std::uint32_t number : block) total += coded_bits(number, low_bits);
        if (total < least) best = low_bits;
        least = std::min(least, total);
    }
    return best;
}

}  // namespace

void WeightPacker::put(std::int32_t weight) {
    // Zigzag: 0, -1, 1, -2 become 0, 1, 2, 3.
    block_[filled_++] = (static_cast<std::uint32_t>(weight) << 1) ^ static_cast<std::uint32_t>(weight >> 31);
    if (filled_ == packed_block_size) finish();
}

void WeightPacker::finish() {
    if (filled_ == 0) return;
    const auto block = std::span(block_).first(filled_);
    const int low_bits = best_low_bits(block);
    put_bits(low_bits, block_header_bits);
    for (const std::uint32_t number : block) {
        const std::uint32_t ones = std::min(number >> low_bits, escape);
        put_bits((1U << ones) - 1, static_cast<int>(ones) + (ones < escape));
        put_bits(number, ones < escape ? low_bits : 32);
    }
    filled_ = 0;
}

void WeightPacker::put_bits(std::uint32_t bits, int count) {
    while (count > 0) {
        if (free_bits_ == 0) {
            out_.push_back(0);
            free_bits_ = 8;
        }
        const int taken = std::min(count, free_bits_);
        out_.back() |= static_cast<std::uint8_t>((bits & ((1U << taken) - 1)) << (8 - free_bits_));
        bits >>= taken;
        count -= taken;
        free_bits_ -= taken;
    }
}

std::int32_t WeightUnpacker::get() {
    if (left_in_block_ == 0) {
        low_bits_ = static_cast<int>(get_bits(block_header_bits));
        left_in_block_ = packed_block_size;
    }
    --left_in_block_;
    const std::uint32_t ones = std::min(static_cast<std::uint32_t>(std::countr_one(peek())), escape);
    bits_read_ += ones + (ones < escape);
    const std::uint32_t number = ones < escape ? (ones << low_bits_) | get_bits(low_bits_) : get_bits(32);
    return static_cast<std::int32_t>((number >> 1) ^ (0 - (number & 1)));
}

std::uint64_t WeightUnpacker::peek() const {
    std::uint64_t bits = 0;
    const std::uint64_t at = bits_read_ / 8;
    if (at + sizeof bits <= bytes_.size()) {
        std::memcpy(&bits, &bytes_[at], sizeof bits);
    } else if (at < bytes_.size()) {
        std::memcpy(&bits, &bytes_[at], bytes_.size() - at);
    }
    return bits >> (bits_read_ % 8);
}

std::uint32_t WeightUnpacker::get_bits(int count) {
    const std::uint64_t bits = peek() & ((std::uint64_t{1} << count) - 1);
    bits_read_ += count;
    return static_cast<std::uint32_t>(bits);
}

}  // namespace nihilo
