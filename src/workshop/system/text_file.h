// Text as people save it, made uniform: UTF-8, with "\n" line ends and no byte-order mark. ICU decodes it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "system/files.h"
#include "system/monitor.h"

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
    std::string text;
    /// The numbers of lines that hold what an editor does not show, in rising order.
    std::vector<std::int64_t> lines_with_nul;
    std::vector<std::int64_t> lines_ended_by_stray_return;

    /// For a fault on that line: its message, with any such hidden character named as the likely cause.
    std::string explain(std::int64_t line, const std::string& fault) const;
};

/// A text file of any size, read a piece at a time from any thread.
class TextFile {
public:
    /// The place of the last "\n" or "\r" that lies between two records, or `npos`. It is shown the text's
    /// ASCII characters, with `?` for each other one.
    using FindCut = std::size_t (*)(std::string_view text);
    static std::size_t last_line_end(std::string_view text) { return text.find_last_of("\r\n"); }

    /// Refuses what `read_text` does.
    explicit TextFile(const Path& path);

    const Path& path() const { return path_; }
    std::uint64_t size() const { return size_; }

    /// Visits the whole file in order, about 32 KB at a time. A record of over 16 MB is an InputError.
    void read_pieces(FindCut find_cut, const Monitor& monitor,
                     const std::function<void(const TextPiece&)>& visit) const;
    /// The text of a piece again, or of the file's beginning.
    std::string text_at(std::uint64_t offset, std::uint64_t bytes) const;

private:
    TextPiece piece_at(std::uint64_t offset, std::int64_t first_line, FindCut find_cut) const;

    Path path_;
    std::uint64_t size_ = 0;
    const char* encoding_ = nullptr;  ///< ICU's name for it.
};

}  // namespace nihilo
