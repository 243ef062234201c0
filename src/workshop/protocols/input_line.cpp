#include "protocols/input_line.h"

#include <limits>

#include "core/text.h"

namespace nihilo {

std::optional<InputLine> read_input_line(std::istream& input) {
    constexpr int end_of_input = std::istream::traits_type::eof();
    std::streambuf& source = *input.rdbuf();
    if (source.sgetc() == end_of_input) return std::nullopt;
    std::string text;
    for (int letter = source.sbumpc(); letter != end_of_input && letter != '\n'; letter = source.sbumpc()) {
        if (text.size() == max_input_line_bytes) {
            input.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
            constexpr std::size_t longest_command = 32;
            const std::vector<std::string_view> words = split_words(trim(text).substr(0, longest_command));
            return InputLine{words.empty() ? "" : std::string(words[0]), true};
        }
        if (!text.empty() || (letter != ' ' && letter != '\t')) text += static_cast<char>(letter);
    }
    return InputLine{std::string(trim(text))};
}

}  // namespace nihilo
