// Lines from a client or a person, read in bounded memory however long they are.
#pragma once

#include <istream>
#include <optional>
#include <string>

namespace nihilo {

/// The longest game of chess that the rules allow takes under a tenth of this.
inline constexpr std::size_t max_input_line_bytes = 1 << 20;
inline constexpr std::string_view overlong_line_error = "the line is longer than the limit of 1 MB";

struct InputLine {
    std::string text;       ///< Trimmed, so it is empty or has a word.
    bool overlong = false;  ///< Then `text` is only the beginning of its first word.
};

/// Empty at the end of the input.
std::optional<InputLine> read_input_line(std::istream& input);

}  // namespace nihilo
