// Sets of up to 64 things, held in one word.
#pragma once

#include <bit>
#include <cstdint>

namespace nihilo {

using Bits = std::uint64_t;

constexpr Bits bit(int position) {
    return Bits{1} << position;
}
constexpr int count_bits(Bits bits) {
    return std::popcount(bits);
}
/// `bits` must not be empty. The builtin spares the test for zero that the standard function makes.
constexpr int lowest_bit(Bits bits) {
    return __builtin_ctzll(bits);
}
/// `bits` must not be empty.
constexpr int highest_bit(Bits bits) {
    return 63 - __builtin_clzll(bits);
}
constexpr bool several_bits(Bits bits) {
    return (bits & (bits - 1)) != 0;
}

/// `for (Square square : EachBit<Square>{bits})` visits the members in rising order.
template <class Member = int>
struct EachBit {
    Bits rest;

    constexpr EachBit begin() const { return *this; }
    constexpr EachBit end() const { return {0}; }
    constexpr bool operator!=(EachBit other) const { return rest != other.rest; }
    constexpr Member operator*() const { return static_cast<Member>(lowest_bit(rest)); }
    constexpr void operator++() { rest &= rest - 1; }
};

}  // namespace nihilo
