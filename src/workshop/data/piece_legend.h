// What a game's piece-squares stand for, in the words of its diagrams, so that an exported header can explain
// them. No game states this. It is worked out from seeded random positions and checked against all of them,
// so an added game gets it for nothing.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "games/rules.h"

namespace nihilo {

struct PieceLegend {
    /// Consecutive piece-squares of one side's piece: one for each square, or for each that a hand can hold.
    struct Run {
        Side side = Side::first;
        std::string piece;
        std::string label;
        int first = 0;
        int count = 0;
    };

    /// How `Snapshot::king_squares` follows from the piece-squares.
    enum class KingRule : std::uint8_t {
        none,   ///< It makes no difference to these features.
        kings,  ///< The king's square, or without a king the square where it starts.
        wings,  ///< 1 for a side with most of its pieces on its right.
    };

    /// How the game writes a position in plain notation.
    enum class TextForm : std::uint8_t {
        other,
        rows,   ///< As FEN and SFEN: the rows from the top, a letter for the mover, and any hands.
        lists,  ///< As PDN's FEN: a letter for the mover, and then each side's squares.
    };

    Diagram board;
    std::vector<int> cell_squares;  ///< The square in each of the board's cells, or -1.
    int board_piece_squares = 0;  ///< Those below this are on the board, and `Snapshot::pieces` counts them.
    std::vector<Run> on_board;    ///< In rising order. A piece that never appeared has none.
    std::vector<Run> in_hand;
    Run missing;  ///< In a game with hands, a piece-square for each piece that is missing from the set.

    KingRule king_rule = KingRule::none;
    std::array<std::vector<int>, 2> wings;  ///< By side, then piece-square: its own on its right 1, left -1.
    TextForm text_form = TextForm::other;
    std::array<char, 2> mover_letters{};
};

/// Nothing for a game whose piece-squares, king squares or piece count follow other rules than these.
std::optional<PieceLegend> piece_legend(const Rules& rules, const FeatureMap& map);

}  // namespace nihilo
