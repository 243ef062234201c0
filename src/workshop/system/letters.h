// ASCII letters and decimal numbers in other programs' text, whatever the locale.
#pragma once

#include <optional>
#include <string_view>

namespace nihilo {

constexpr bool is_alphanumeric(char letter) {
    const int lower = letter | 32;
    return (letter >= '0' && letter <= '9') || (lower >= 'a' && lower <= 'z');
}

/// Takes a finite number, which may have a minus sign, off the front of `text`.
std::optional<double> take_decimal(std::string_view& text);

/// The whole text as a finite number with an optional sign.
std::optional<double> parse_decimal(std::string_view text);

}  // namespace nihilo
