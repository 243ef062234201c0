// Small helpers for reading positions, moves and commands.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nihilo {

/// Without white space at either end, and without a leading byte-order mark.
std::string_view trim(std::string_view text);

/// The runs of characters between white space.
std::vector<std::string_view> split_words(std::string_view text);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// ASCII letters only, whatever the locale.
constexpr char to_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
std::string lower_case(std::string_view text);

/// The whole text as a decimal integer with an optional sign.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// A user's text for an error message: in single quotes, cut if long, and without control characters.
std::string quote(std::string_view text);

}  // namespace nihilo
