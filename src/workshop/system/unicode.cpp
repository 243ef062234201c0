#include "system/unicode.h"

#include <utf8.h>

#include <algorithm>

namespace nihilo {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t replacement_character = 0xFFFD;

char32_t first_unit(ByteSpan bytes, Encoding encoding) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < encoding.unit_bytes; ++i)
        unit = unit << 8 | bytes[encoding.big_endian ? i : encoding.unit_bytes - 1 - i];
    return unit;
}

struct Character {
    char32_t code_point;
    std::size_t bytes;
};

Character first_of_utf8(ByteSpan bytes) {
    const std::uint8_t* end = bytes.data();
    if (utf8::find_invalid(end, end + std::min<std::size_t>(bytes.size(), 4)) == end) return {bytes[0], 1};
    const char32_t code_point = utf8::unchecked::next(end);
    return {code_point, static_cast<std::size_t>(end - bytes.data())};
}

Character first_of_wide_text(ByteSpan bytes, Encoding encoding) {
    if (bytes.size() < encoding.unit_bytes) return {bytes[0], 1};
    const char32_t unit = first_unit(bytes, encoding);
    // UTF-16 writes a code point above 0xFFFF as two surrogates, which hold ten bits each.
    if (encoding.unit_bytes == 2 && (unit & 0xFC00) == 0xD800 && bytes.size() >= 4) {
        const char32_t second = first_unit(bytes.subspan(2), encoding);
        if ((second & 0xFC00) == 0xDC00) return {0x10000 + ((unit & 0x3FF) << 10 | (second & 0x3FF)), 4};
    }
    const bool valid = unit < 0xD800 || (unit > 0xDFFF && unit <= 0x10FFFF);
    return {valid ? unit : replacement_character, encoding.unit_bytes};
}

}  // namespace

Encoding encoding_of(ByteSpan beginning) {
    // UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
    for (const Encoding encoding : {Encoding{4, false}, {4, true}, {2, false}, {2, true}}) {
        if (beginning.size() >= encoding.unit_bytes && first_unit(beginning, encoding) == byte_order_mark)
            return encoding;
    }
    return {};
}

std::u32string to_code_points(ByteSpan bytes, Encoding encoding, std::vector<std::int32_t>* offsets) {
    std::u32string code_points(bytes.size(), U'\0');
    if (offsets != nullptr) offsets->resize(bytes.size());
    std::size_t count = 0;
    for (std::size_t at = 0; at < bytes.size(); ++count) {
        Character next{bytes[at], 1};
        if (encoding.unit_bytes > 1) {
            next = first_of_wide_text(bytes.subspan(at), encoding);
        } else if (next.code_point >= 0x80) {
            next = first_of_utf8(bytes.subspan(at));
        }
        code_points[count] = next.code_point;
        if (offsets != nullptr) (*offsets)[count] = static_cast<std::int32_t>(at);
        at += next.bytes;
    }
    code_points.resize(count);
    return code_points;
}

std::string to_utf8(std::u32string_view code_points) {
    const auto wide = std::ranges::count_if(code_points, [](char32_t point) { return point >= 0x80; });
    std::string text(code_points.size() + 3 * wide, '\0');  // A code point takes at most four bytes.
    text.resize(utf8::unchecked::utf32to8(code_points.begin(), code_points.end(), text.data()) - text.data());
    return text;
}

bool is_utf8(std::string_view text) {
    return utf8::is_valid(text.begin(), text.end());
}

}  // namespace nihilo
