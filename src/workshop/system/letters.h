// ASCII letters and decimal numbers in other programs' text, whatever the locale.
#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

namespace nihilo {

constexpr bool is_alphanumeric(char letter) {
    const int lower = letter | 32;
    return (letter >= '0' && letter <= '9') || (lower >= 'a' && lower <= 'z');
}

/// The whole text as a finite number with an optional sign.
inline std::optional<double> parse_decimal(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

}  // namespace nihilo
