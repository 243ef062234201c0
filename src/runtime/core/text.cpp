#include "core/text.h"

#include <algorithm>
#include <charconv>

namespace nihilo {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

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
    const auto byte = [&](std::size_t at) {
        return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
    };
    // The cut moves back over UTF-8's continuation bytes, so that it falls between two characters.
    std::size_t end = std::min(text.size(), longest);
    while (end > longest - 3 && (byte(end) & 0xC0) == 0x80) --end;

    std::string result = "'";
    for (std::size_t at = 0; at < end; ++at) {
        const bool high_control = byte(at) == 0xC2 && (byte(at + 1) & 0xE0) == 0x80;
        result += byte(at) < ' ' || byte(at) == 0x7F || high_control ? '?' : text[at];
        if (high_control) ++at;
    }
    return result + (end == text.size() ? "'" : "...'");
}

}  // namespace nihilo
