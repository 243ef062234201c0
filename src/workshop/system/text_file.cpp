#include "system/text_file.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::size_t longest_whole_text = 1 << 30;  ///< ICU counts in 32 bits.

std::string_view as_characters(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

const char* encoding_of(ByteSpan beginning) {
    UErrorCode status = U_ZERO_ERROR;
    const std::string_view mark = as_characters(beginning).substr(0, 4);
    const char* name =
        ucnv_detectUnicodeSignature(mark.data(), static_cast<int>(mark.size()), nullptr, &status);
    const std::string_view family = name == nullptr ? "" : std::string_view(name).substr(0, 6);
    return family == "UTF-16" || family == "UTF-32" ? name : "UTF-8";
}

/// What ICU calls for bytes that fit no character. Latin-1's bytes are their own code points.
void keep_as_latin1(const void* /*context*/, UConverterToUnicodeArgs* output, const char* bytes, int count,
                    UConverterCallbackReason reason, UErrorCode* status) {
    if (reason > UCNV_IRREGULAR) return;  // The other reasons only tell of the converter's life.
    *status = U_ZERO_ERROR;
    for (const char byte : std::string_view(bytes, count)) {
        const char16_t letter = static_cast<unsigned char>(byte);
        ucnv_cbToUWriteUChars(output, &letter, 1, 0, status);
    }
}

/// If given, `offsets` is filled with each unit's place in the bytes.
std::u16string to_utf16(ByteSpan bytes, const char* encoding, std::vector<std::int32_t>* offsets = nullptr) {
    if (bytes.empty()) return {};
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
    ucnv_setToUCallBack(converter.getAlias(), keep_as_latin1, nullptr, nullptr, nullptr, &status);
    std::u16string units(bytes.size(), u'\0');
    if (offsets != nullptr) offsets->resize(units.size());
    const char* source = as_characters(bytes).data();
    char16_t* end = units.data();
    ucnv_toUnicode(converter.getAlias(), &end, end + units.size(), &source, source + bytes.size(),
                   offsets == nullptr ? nullptr : offsets->data(), /*flush=*/1, &status);
    if (U_FAILURE(status) != 0) throw std::runtime_error(fmt::format("ICU failed: {}", u_errorName(status)));
    units.resize(end - units.data());
    return units;
}

std::string to_utf8(std::u16string_view units) {
    constexpr UChar32 replacement_character = 0xFFFD;
    // A unit takes at most three bytes. With room enough, ICU needs no pass of its own to measure the text.
    const auto wide = std::ranges::count_if(units, [](char16_t unit) { return unit >= 0x80; });
    std::string text(std::min<std::size_t>(units.size() + 2 * wide, INT32_MAX), '\0');
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t length = 0;
    u_strToUTF8WithSub(text.data(), static_cast<int>(text.size()), &length, units.data(),
                       static_cast<int>(units.size()), replacement_character, nullptr, &status);
    if (U_FAILURE(status) != 0) throw std::runtime_error(fmt::format("ICU failed: {}", u_errorName(status)));
    text.resize(length);
    return text;
}

/// Fills in the piece's text and its lists of lines.
void make_uniform(std::u16string units, TextPiece& piece) {
    constexpr char16_t byte_order_mark = 0xFEFF;     // Joined files have it in their midst.
    constexpr char16_t no_break_space = 0xA0;        // From a web page.
    if (units.ends_with(u'\x1A')) units.pop_back();  // The end-of-file mark of DOS.
    const bool has_line_feeds = units.find(u'\n') != units.npos;
    std::int64_t line = piece.first_line;
    std::size_t size = 0;
    for (std::size_t at = 0; at < units.size(); ++at) {
        char16_t unit = units[at];
        if (unit > u'\r' && unit < no_break_space) {
            units[size++] = unit;
            continue;
        }
        if (unit == byte_order_mark) continue;
        if (unit == u'\r') {
            // Some programs turn "\r\n" into "\r\r\n".
            const std::u16string_view next = std::u16string_view(units).substr(at + 1);
            if (next.starts_with(u'\n') || next.starts_with(u"\r\n")) continue;
            if (has_line_feeds) piece.lines_ended_by_stray_return.push_back(line);
            unit = u'\n';
        }
        if (unit == 0 && (piece.lines_with_nul.empty() || piece.lines_with_nul.back() != line))
            piece.lines_with_nul.push_back(line);
        line += unit == u'\n';
        units[size++] = unit == no_break_space ? u' ' : unit;
    }
    piece.text = to_utf8(std::u16string_view(units).substr(0, size));
}

std::string uniform_text(ByteSpan bytes, const char* encoding) {
    TextPiece piece;
    make_uniform(to_utf16(bytes, encoding), piece);
    return std::move(piece.text);
}

void check_is_text(const Path& path, ByteSpan beginning) {
    using namespace std::string_view_literals;
    constexpr std::array gzip_zstd_zip_bzip2_xz{"\x1F\x8B"sv, "\x28\xB5\x2F\xFD"sv, "PK\3\4"sv, "BZh"sv,
                                                "\3757zXZ"sv};
    for (const std::string_view mark : gzip_zstd_zip_bzip2_xz) {
        if (as_characters(beginning).starts_with(mark))
            throw InputError(path.string() + ": it is compressed; unpack it first");
    }
    if (std::ranges::count(decode_text(beginning), '\0') >= std::ssize(beginning) / 4 + 1) {
        throw InputError(path.string() +
                         ": it is full of NUL bytes, so it is binary, or UTF-16 without a byte-order mark; "
                         "save it as UTF-8");
    }
}

}  // namespace

std::string decode_text(ByteSpan bytes) {
    return uniform_text(bytes, encoding_of(bytes));
}

std::string read_text(const Path& path) {
    const InputFile file(path);
    const TextDecoder decoder(path, file.read(0, 64));
    if (file.size() > longest_whole_text) throw InputError(path.string() + ": it is larger than 1 GB");
    return decoder.text_of(file.read(0, file.size()));
}

std::vector<TextLine> content_lines(std::string_view text) {
    std::vector<TextLine> lines;
    int number = 0;
    for (const std::string_view raw : split(text, '\n')) {
        ++number;
        const std::string_view line = trim(raw);
        if (line.empty() || line.substr(0, 1).find_first_of("#;%") == 0 || line.starts_with("//")) continue;
        lines.push_back({number, std::string(line)});
    }
    return lines;
}

std::string TextPiece::explain(std::int64_t line, const std::string& fault) const {
    if (std::ranges::binary_search(lines_with_nul, line)) return "the line holds a NUL byte: " + fault;
    if (std::ranges::binary_search(lines_ended_by_stray_return, line) ||
        std::ranges::binary_search(lines_ended_by_stray_return, line - 1)) {
        return "a stray carriage return breaks the line: " + fault;
    }
    return fault;
}

TextDecoder::TextDecoder(const Path& name, ByteSpan beginning) : encoding_(encoding_of(beginning)) {
    check_is_text(name, beginning);
}

std::string TextDecoder::text_of(ByteSpan bytes) const {
    return uniform_text(bytes, encoding_);
}

std::optional<TextPiece> TextDecoder::piece_of(ByteSpan bytes, std::int64_t first_line,
                                               FindCut find_cut) const {
    TextPiece piece{.bytes = static_cast<std::uint32_t>(bytes.size()), .first_line = first_line};
    std::vector<std::int32_t> offsets;
    std::u16string units = to_utf16(bytes, encoding_, &offsets);
    if (find_cut != nullptr) {
        std::string ascii(units.size(), '?');
        std::ranges::transform(units, ascii.begin(),
                               [](char16_t unit) { return unit < 0x80 ? static_cast<char>(unit) : '?'; });
        std::size_t cut = find_cut(ascii);
        if (cut == std::string::npos) return std::nullopt;
        while (cut > 0 && ascii[cut - 1] == '\r') --cut;  // "\r\n" is one line end.
        if (cut == 0) return std::nullopt;
        piece.bytes = offsets[cut];
        units.resize(cut);
    }
    make_uniform(std::move(units), piece);
    return piece;
}

}  // namespace nihilo
