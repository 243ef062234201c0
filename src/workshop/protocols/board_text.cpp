#include "protocols/board_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace nihilo {
namespace {

/// In the terminal's palette of 256 colours.
enum Paint : std::uint8_t {
    light_square = 180,
    dark_square = 137,
    last_move = 143,
    goal = 109,
    white = 231,
    black = 16,
    red = 124
};

std::vector<int> last_move_path(const Board& board) {
    const std::unique_ptr<Board> before = board.clone();
    return before->undo() ? before->shape(board.moves().back()).path : std::vector<int>{};
}

class Drawing {
public:
    Drawing(const Board& board, const BoardStyle& style)
        : diagram_(board.diagram()),
          style_(style),
          info_(board.rules().info()),
          marked_(last_move_path(board)) {
        numbered_ = std::ranges::any_of(
            diagram_.cells, [](const Diagram::Cell& cell) { return parse_integer(cell.name).has_value(); });
    }

    std::string text() const {
        const Side near = style_.flipped ? opponent(diagram_.bottom) : diagram_.bottom;
        std::string text = hand_line(opponent(near));
        for (int row = 0; row < diagram_.ranks; ++row) text += row_line(row);
        if (!numbered_) {
            text += "  ";
            for (int column = 0; column < diagram_.files; ++column) {
                text += fmt::format("{:>3}", edge_label(0, column, 1, 0));
            }
            text += '\n';
        }
        return text + hand_line(near) + checks_line() + goal_lines();
    }

private:
    int index_at(int row, int column) const {
        const int index = row * diagram_.files + column;
        return style_.flipped ? diagram_.files * diagram_.ranks - 1 - index : index;
    }

    /// What the names along a rank or file share: their letter, or their number.
    std::string edge_label(int row, int column, int row_step, int column_step) const {
        std::vector<std::string> letters;
        std::vector<std::string> numbers;
        for (; row < diagram_.ranks && column < diagram_.files; row += row_step, column += column_step) {
            const std::string& name = diagram_.cells[index_at(row, column)].name;
            if (name.empty()) continue;
            std::ranges::partition_copy(name, std::back_inserter(numbers.emplace_back()),
                                        std::back_inserter(letters.emplace_back()),
                                        [](char letter) { return letter <= '9'; });
        }
        if (letters.empty()) return "";
        const bool by_letter = letters.size() == 1 ? row_step != 0 : letters.front() == letters.back();
        return by_letter ? letters.front() : numbers.front();
    }

    bool is_goal(int cell) const {
        return std::ranges::count(diagram_.goals[0], cell) + std::ranges::count(diagram_.goals[1], cell) > 0;
    }

    std::string square(int row, int column) const {
        const int index = index_at(row, column);
        const Diagram::Cell& cell = diagram_.cells[index];
        const bool dotted = !cell.name.empty() && !(style_.colour && diagram_.chequered);
        const std::string vacant = is_goal(index) ? "*" : dotted ? "." : "";
        std::string text = fmt::format("{:>2} ", cell.piece.empty() ? vacant : cell.label);
        if (!style_.colour) return text;

        Paint ground = diagram_.chequered && (row + column) % 2 == 1 ? dark_square : light_square;
        if (is_goal(index)) ground = goal;
        if (std::ranges::count(marked_, index) > 0) ground = last_move;
        // White would not show on a board that is light all over.
        const auto inks = diagram_.chequered ? std::array{white, black} : std::array{black, red};
        const Paint ink = cell.piece.empty() ? dark_square : inks[cell.side == diagram_.bottom ? 0 : 1];
        return fmt::format("\x1B[1;38;5;{};48;5;{}m{}\x1B[0m", int{ink}, int{ground}, text);
    }

    std::string row_line(int row) const {
        std::string line = numbered_ ? " " : fmt::format("{:>2} ", edge_label(row, 0, 0, 1));
        for (int column = 0; column < diagram_.files; ++column) line += square(row, column);
        if (numbered_) {
            line += "    ";
            for (int column = 0; column < diagram_.files; ++column) {
                line += fmt::format("{:>3}", diagram_.cells[index_at(row, column)].name);
            }
        }
        return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }

    std::string hand_line(Side side) const {
        std::string held;
        for (const Diagram::Held& kind : diagram_.hands[index(side)]) {
            held += kind.count > 1 ? fmt::format(" {}x{}", kind.label, kind.count) : " " + kind.label;
        }
        return held.empty() ? "" : fmt::format(" {} holds{}\n", info_.side_names[index(side)], held);
    }

    std::string checks_line() const {
        const auto [first, second] = diagram_.checks_to_win;
        if (first == 0 && second == 0) return "";
        return fmt::format(" Checks still needed: {} {}, {} {}\n", info_.side_names[0], first,
                           info_.side_names[1], second);
    }

    std::string goal_lines() const {
        const auto line = [&](std::string_view title, const std::vector<int>& cells) {
            std::string names;
            for (const int cell : cells) names += ' ' + diagram_.cells[cell].name;
            return cells.empty() ? "" : fmt::format(" {} (*):{}\n", title, names);
        };
        const auto& [first, second] = diagram_.goals;
        if (first == second) return line("Goal", first);
        return line(fmt::format("{}'s goal", info_.side_names[0]), first) +
               line(fmt::format("{}'s goal", info_.side_names[1]), second);
    }

    Diagram diagram_;
    BoardStyle style_;
    const GameInfo& info_;
    std::vector<int> marked_;
    bool numbered_ = false;
};

}  // namespace

std::string board_text(const Board& board, const BoardStyle& style) {
    return Drawing(board, style).text();
}

}  // namespace nihilo
