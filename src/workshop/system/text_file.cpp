#include "system/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::size_t longest_whole_text = 1 << 30;

std::string_view as_characters(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Fills in the piece's text and its lists of lines.
void make_uniform(std::u32string units, TextPiece& piece) {
    constexpr char32_t joined_mark = 0xFEFF;         // Joined files have a byte-order mark in their midst.
    constexpr char32_t no_break_space = 0xA0;        // From a web page.
    if (units.ends_with(U'\x1A')) units.pop_back();  // The end-of-file mark of DOS.
    const bool has_line_feeds = units.find(U'\n') != units.npos;
    std::int64_t line = piece.first_line;
    std::size_t size = 0;
    for (std::size_t at = 0; at < units.size(); ++at) {
        char32_t unit = units[at];
        if (unit > U'\r' && unit < no_break_space) {
            units[size++] = unit;
            continue;
        }
        if (unit == joined_mark) continue;
        if (unit == U'\r') {
            // Some programs turn "\r\n" into "\r\r\n".
            const std::u32string_view next = std::u32string_view(units).substr(at + 1);
            if (next.starts_with(U'\n') || next.starts_with(U"\r\n")) continue;
            if (has_line_feeds) piece.lines_ended_by_stray_return.push_back(line);
            unit = U'\n';
        }
        if (unit == 0 && (piece.lines_with_nul.empty() || piece.lines_with_nul.back() != line))
            piece.lines_with_nul.push_back(line);
        line += unit == U'\n';
        units[size++] = unit == no_break_space ? U' ' : unit;
    }
    piece.text = to_utf8(std::u32string_view(units).substr(0, size));
}

std::string uniform_text(ByteSpan bytes, Encoding encoding) {
    TextPiece piece;
    make_uniform(to_code_points(bytes, encoding), piece);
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
    std::u32string units = to_code_points(bytes, encoding_, &offsets);
    if (find_cut != nullptr) {
        std::string ascii(units.size(), '?');
        std::ranges::transform(units, ascii.begin(),
                               [](char32_t unit) { return unit < 0x80 ? static_cast<char>(unit) : '?'; });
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
