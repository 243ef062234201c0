// Logarithms in integers, for late move reductions.
#pragma once

#include <array>
#include <cstdint>

namespace nihilo {

/// 32 * log2(n), by repeated squaring.
inline constexpr auto logarithms = [] {
    std::array<std::uint8_t, 64> table{};
    for (std::uint64_t n = 1; n < table.size(); ++n) {
        std::uint64_t power = n << 16;
        int exponent = 0;
        for (int step = 0; step <= 5; ++step) {
            for (; power >= 2 << 16; power /= 2) ++exponent;
            table[n] = static_cast<std::uint8_t>(exponent);
            power = power * power >> 16;
            exponent *= 2;
        }
    }
    return table;
}();

}  // namespace nihilo
