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
                text += fmt::format("  {}", edge_label(0, column, 1, 0));
            }
            text += '\n';
        }
        return text + hand_line(near);
    }

private:
    int index_at(int row, int column) const {
        const int index = row * diagram_.files + column;
        return style_.flipped ? diagram_.files * diagram_.ranks - 1 - index : index;
    }

    /// The character that the names along a rank or file share, whichever of the two comes first in a name.
    char edge_label(int row, int column, int row_step, int column_step) const {
        std::vector<std::string_view> names;
        for (; row < diagram_.ranks && column < diagram_.files; row += row_step, column += column_step) {
            const std::string& name = diagram_.cells[index_at(row, column)].name;
            if (!name.empty()) names.push_back(name);
        }
        return names.front().front() == names.back().front() ? names.front().front() : names.front().back();
    }

    std::string square(int row, int column) const {
        const int index = index_at(row, column);
        const Diagram::Cell& cell = diagram_.cells[index];
        const bool dotted = !cell.name.empty() && !(style_.colour && diagram_.chequered);
        std::string text = fmt::format("{:>2} ", !cell.piece.empty() ? cell.label : dotted ? "." : "");
        if (!style_.colour) return text;

        Paint ground = diagram_.chequered && (row + column) % 2 == 1 ? dark_square : light_square;
        if (std::ranges::count(marked_, index) > 0) ground = last_move;
        // White would not show on a board that is light all over.
        const auto inks = diagram_.chequered ? std::array{white, black} : std::array{black, red};
        const Paint ink = cell.piece.empty() ? dark_square : inks[cell.side == diagram_.bottom ? 0 : 1];
        return fmt::format("\x1B[1;38;5;{};48;5;{}m{}\x1B[0m", int{ink}, int{ground}, text);
    }

    std::string row_line(int row) const {
        std::string line = numbered_ ? " " : fmt::format(" {} ", edge_label(row, 0, 0, 1));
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
