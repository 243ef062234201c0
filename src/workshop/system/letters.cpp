#include "system/letters.h"

#include <fast_float/fast_float.h>

#include <cmath>

namespace nihilo {

// The C++ library of macOS has no std::from_chars for fractions.
std::optional<double> take_decimal(std::string_view& text) {
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || !std::isfinite(value)) return std::nullopt;
    text.remove_prefix(end - text.data());
    return value;
}

std::optional<double> parse_decimal(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    const std::optional<double> value = take_decimal(text);
    return text.empty() ? value : std::nullopt;
}

}  // namespace nihilo
