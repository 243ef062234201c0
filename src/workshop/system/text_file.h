// Text as people save it, made uniform: UTF-8, with "\n" line ends and no byte-order mark.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "system/files.h"
#include "system/unicode.h"

namespace nihilo {

/// A byte-order mark names UTF-16 or UTF-32. Other text is UTF-8, in which a byte that fits no character is
/// Latin-1's. So ASCII always stays itself, and Shift_JIS or Cyrillic names do no harm.
std::string decode_text(ByteSpan bytes);

/// The whole file. One that is compressed or not text is an InputError that says so.
std::string read_text(const Path& path);

struct TextLine {
    int number = 0;  ///< From 1.
    std::string text;
};

/// The trimmed lines that are neither blank nor comments, which begin with `#`, `;`, `%` or `//`.
std::vector<TextLine> content_lines(std::string_view text);

/// Whole records out of a text file.
struct TextPiece {
    std::uint64_t offset = 0;
    std::uint32_t bytes = 0;
    std::int64_t first_line = 1;
    bool is_last = false;
    std::string text;
    /// The numbers of lines that hold what an editor does not show, in rising order.
    std::vector<std::int64_t> lines_with_nul;
    std::vector<std::int64_t> lines_ended_by_stray_return;

    /// For a fault on that line: its message, with any such hidden character named as the likely cause.
    std::string explain(std::int64_t line, const std::string& fault) const;
};

/// The place of the last "\n" or "\r" that lies between two records, or `npos`. It is shown the text's ASCII
/// characters, with `?` for each other one.
using FindCut = std::size_t (*)(std::string_view text);

inline std::size_t last_line_end(std::string_view text) {
    return text.find_last_of("\r\n");
}

/// Decodes any part of one text, from any thread.
class TextDecoder {
public:
    /// The text's first 64 bytes tell its encoding. It refuses what `read_text` does, under that name.
    TextDecoder(const Path& name, ByteSpan beginning);

    std::string text_of(ByteSpan bytes) const;
    /// The whole records that the bytes begin with, or nothing if no record ends in them. Without `find_cut`
    /// it is all the bytes. The piece's offset is left to the caller.
    std::optional<TextPiece> piece_of(ByteSpan bytes, std::int64_t first_line, FindCut find_cut) const;

private:
    Encoding encoding_;
};

}  // namespace nihilo
