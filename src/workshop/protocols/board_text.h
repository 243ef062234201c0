// Any game's board, drawn for a terminal.
#pragma once

#include <string>

#include "games/rules.h"

namespace nihilo {

struct BoardStyle {
    bool flipped = false;
    bool colour = false;  ///< By ANSI escapes. It also marks the last move.
};

/// Lines that each end in a newline. Squares are named round the edge, or if they are numbered, in a second
/// board beside the first. Pieces in hand, the checks still needed and goal squares are listed, where the
/// game has them.
std::string board_text(const Board& board, const BoardStyle& style = {});

}  // namespace nihilo
