#include "data/turned_notation.h"

#include <algorithm>

#include "core/text.h"

namespace nihilo {
namespace {

/// Those of English draughts, the only game that is written so.
constexpr int turned_board_width = 8;
constexpr int turned_board_squares = 32;

constexpr bool is_figure(char letter) {
    return letter >= '0' && letter <= '9';
}
constexpr bool is_file_letter(char letter) {
    return letter >= 'a' && letter < 'a' + turned_board_width;
}

}  // namespace

std::string turned_squares(std::string_view text) {
    std::string turned;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool digit_follows = at + 1 < text.size() && is_figure(text[at + 1]);
        if (is_file_letter(text[at]) && digit_follows) {
            turned += static_cast<char>('a' + 'h' - text[at]);
            turned += static_cast<char>('1' + '8' - text[++at]);
        } else if (is_figure(text[at])) {
            const int number = digit_follows ? 10 * (text[at] - '0') + text[at + 1] - '0' : text[at] - '0';
            at += digit_follows ? 1 : 0;
            const int opposite = turned_board_squares + 1 - number;
            turned += (opposite < 10 ? "0" : "") + std::to_string(std::max(opposite, 0));
        } else {
            turned += text[at];
        }
    }
    return turned;
}

std::string lettered_squares(std::string_view text) {
    constexpr int per_row = turned_board_width / 2;
    std::string lettered;
    while (!text.empty()) {
        const std::string_view number = text.substr(0, text.find_first_not_of("0123456789"));
        const auto square = static_cast<int>(parse_integer(number).value_or(1)) - 1;
        const int row = square / per_row;
        lettered +=
            {static_cast<char>('a' + 2 * (square % per_row) + (1 - row % 2)), static_cast<char>('8' - row)};
        lettered += text.substr(number.size(), 1);
        text.remove_prefix(std::min(number.size() + 1, text.size()));
    }
    return lettered;
}

bool is_turned(const Rules& rules, const PdnBeginning& beginning) {
    if (rules.info().name != "english") return false;
    if (beginning.fen.empty()) {
        const std::unique_ptr<Board> start = rules.start();
        const std::string_view move = beginning.first_move;
        const bool named_squares = is_file_letter(move.front());
        const bool said = beginning.game_type.find(",W,") != std::string_view::npos;
        return (named_squares || said) && !start->parse_move(move, Notation::record) &&
               start->parse_move(turned_squares(move), Notation::record);
    }
    // From a position the moves are legal either way, and only the tags tell whose win `1-0` is.
    return beginning.game_type.find(",W,") != std::string_view::npos ||
           (!beginning.variant.empty() && is_file_letter(beginning.first_move.front()));
}

std::string turned_position(const Rules& rules, std::string_view fen) {
    // Nihilo's own text of the position has no ranges and no counters to mistake for squares.
    const auto board = rules.parse(fen, Notation::record);
    std::string turned = turned_squares(board ? (*board)->position_text(Notation::record) : std::string(fen));
    for (char& letter : turned) letter = letter == 'W' ? 'B' : letter == 'B' ? 'W' : letter;
    return turned;
}

}  // namespace nihilo
