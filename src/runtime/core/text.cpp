#include "core/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace nihilo {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The bytes of the UTF-8 character that the text begins with, or 0 if it is malformed or a control.
std::size_t character_bytes(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return lead >= ' ' && lead != 0x7F ? 1 : 0;
    const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
    if (bytes < 2 || bytes > 4 || bytes > text.size()) return 0;
    unsigned code = lead & (0x7FU >> bytes);
    for (const char letter : text.substr(1, bytes - 1)) {
        if ((letter & 0xC0) != 0x80) return 0;
        code = code << 6 | (letter & 0x3F);
    }
    constexpr std::array<unsigned, 3> least{0xA0, 0x800, 0x10000};
    return code >= least[bytes - 2] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? bytes : 0;
}

}  // namespace

std::string_view trim(std::string_view text) {
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    const std::size_t first = text.find_first_not_of(white_space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(white_space) - first + 1);
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    text = trim(text);
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = text.find_first_of(white_space, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(white_space, end);
    }
    return words;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (true) {
        const std::size_t end = text.find(separator);
        parts.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = to_lower(letter);
    return lower;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 160;
    std::string result = "'";
    while (!text.empty() && result.size() <= longest) {
        const std::size_t bytes = character_bytes(text);
        result += bytes > 0 ? text.substr(0, bytes) : "?";
        text.remove_prefix(std::max<std::size_t>(bytes, 1));
    }
    return result + (text.empty() ? "'" : "...'");
}

}  // namespace nihilo
