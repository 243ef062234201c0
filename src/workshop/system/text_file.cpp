#include "system/text_file.h"

#include <array>
#include <bit>

#include "core/text.h"
#include "system/errors.h"

namespace nihilo {
namespace {

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80 >> tail) | (code >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_utf16(ByteSpan bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        return big_endian ? bytes[at] << 8 | bytes[at + 1] : bytes[at + 1] << 8 | bytes[at];
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
        }
        append_utf8(text, code >> 11 == 0x1B ? 0xFFFD : code);  // Half a pair stands for nothing.
    }
    return text;
}

/// The length of the well-formed UTF-8 character that the bytes begin with, or 0.
std::size_t utf8_length(ByteSpan bytes) {
    const std::uint8_t lead = bytes[0];
    if (lead < 0x80) return 1;
    const std::size_t length = std::countl_one(lead);
    if (lead < 0xC2 || lead > 0xF4 || length > bytes.size()) return 0;
    for (std::size_t i = 1; i < length; ++i) {
        if (bytes[i] >> 6 != 2) return 0;
    }
    const std::uint8_t second = bytes[1];
    const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool no_character = (lead == 0xED && second >= 0xA0) || (lead == 0xF4 && second >= 0x90);
    return overlong || no_character ? 0 : length;
}

/// Decides character by character, since joined files mix the two.
std::string from_utf8_or_latin1(ByteSpan bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        if (length == 0) append_utf8(text, bytes[0]);
        for (std::size_t i = 0; i < length; ++i) text += static_cast<char>(bytes[i]);
        bytes = bytes.subspan(std::max<std::size_t>(length, 1));
    }
    return text;
}

std::string to_utf8(ByteSpan bytes) {
    if (bytes.size() >= 2) {
        const int first = bytes[0] << 8 | bytes[1];
        if (first == 0xFFFE || (bytes[0] != 0 && bytes[1] == 0)) return from_utf16(bytes, false);
        if (first == 0xFEFF || (bytes[0] == 0 && bytes[1] != 0)) return from_utf16(bytes, true);
    }
    return from_utf8_or_latin1(bytes);
}

}  // namespace

std::string decode_text(ByteSpan bytes) {
    const std::string utf8 = to_utf8(bytes);
    std::string text;
    text.reserve(utf8.size());
    for (std::string_view rest = utf8; !rest.empty();) {
        std::size_t used = 1;
        if (rest.starts_with("\xEF\xBB\xBF")) {  // A byte-order mark, also where files were joined.
            used = 3;
        } else if (rest.starts_with("\xC2\xA0")) {  // A no-break space, from a web page.
            text += ' ';
            used = 2;
        } else if (rest[0] == '\r') {
            text += '\n';
            used = rest.starts_with("\r\n") ? 2 : 1;
        } else if (rest != "\x1A") {  // The end-of-file mark of DOS.
            text += rest[0];
        }
        rest.remove_prefix(used);
    }
    return text;
}

void check_is_text(const Path& path, ByteSpan beginning) {
    using namespace std::string_view_literals;
    constexpr std::array gzip_zstd_zip_bzip2_xz{"\x1F\x8B"sv, "\x28\xB5\x2F\xFD"sv, "PK\3\4"sv, "BZh"sv,
                                                "\3757zXZ"sv};
    const std::string_view bytes(reinterpret_cast<const char*>(beginning.data()), beginning.size());
    for (const std::string_view mark : gzip_zstd_zip_bzip2_xz) {
        if (bytes.starts_with(mark)) throw InputError(path.string() + ": it is compressed; unpack it first");
    }
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv))
        throw InputError(path.string() + ": it is in UTF-32; save it as UTF-8");
}

std::string read_text(const Path& path) {
    const Bytes bytes = read_file(path);
    check_is_text(path, bytes);
    return decode_text(bytes);
}

std::vector<TextLine> content_lines(std::string_view text) {
    std::vector<TextLine> lines;
    int number = 0;
    for (const std::string_view raw : split(text, '\n')) {
        ++number;
        const std::string_view line = trim(raw);
        if (line.empty() || line.find_first_of("#;%") == 0 || line.starts_with("//")) continue;
        lines.push_back({number, std::string(line)});
    }
    return lines;
}

}  // namespace nihilo
