// The code that shortens the weights in a network file of version 2. docs/formats.md gives the layout.
//
// It is a Rice code. Small numbers take few bits, and each block of weights says what counts as small in it.
#pragma once

#include <array>

#include "core/bytes.h"

namespace nihilo {

inline constexpr int packed_block_size = 32;

class WeightPacker {
public:
    explicit WeightPacker(Bytes& out) : out_(out) {}

    void put(std::int32_t weight);
    /// Must follow the last weight.
    void finish();

private:
    void put_bits(std::uint32_t bits, int count);

    Bytes& out_;
    int free_bits_ = 0;  ///< In the last byte.
    std::array<std::uint32_t, packed_block_size> block_{};
    int filled_ = 0;
};

/// Any bytes are safe. Past their end it gives zeros.
class WeightUnpacker {
public:
    explicit WeightUnpacker(ByteSpan bytes) : bytes_(bytes) {}

    std::int32_t get();
    /// Whether the weights so far ended in the last byte.
    bool ended_well() const { return (bits_read_ + 7) / 8 == bytes_.size(); }

private:
    /// At least the next 32 bits.
    std::uint64_t peek() const;
    std::uint32_t get_bits(int count);

    ByteSpan bytes_;
    std::uint64_t bits_read_ = 0;
    int low_bits_ = 0;
    int left_in_block_ = 0;
};

}  // namespace nihilo
