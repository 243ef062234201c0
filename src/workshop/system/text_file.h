// Text as people save it, made uniform.
#pragma once

#include <string>
#include <vector>

#include "system/files.h"

namespace nihilo {

/// UTF-8 with "\n" line ends and no byte-order mark, from UTF-8, UTF-16 or Latin-1 with any line ends.
std::string decode_text(ByteSpan bytes);

/// An InputError that names the cause, if a file that begins so is compressed or in UTF-32.
void check_is_text(const Path& path, ByteSpan beginning);

std::string read_text(const Path& path);

struct TextLine {
    int number = 0;  ///< From 1.
    std::string text;
};

/// The trimmed lines that are neither blank nor comments, which begin with `#`, `;`, `%` or `//`.
std::vector<TextLine> content_lines(std::string_view text);

}  // namespace nihilo
