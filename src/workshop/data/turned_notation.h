// In English draughts Black moves first, from the top of the board. Some sites call the first mover White, as
// in other draughts games, and name the squares from that side. Such a game is read with the board turned
// half round and the colours swapped. Its result already puts the first mover first.
#pragma once

#include <string>

#include "games/rules.h"

namespace nihilo {

/// How a PDN game begins. Absent tags are empty.
struct PdnBeginning {
    std::string_view game_type;
    std::string_view variant;
    std::string_view fen;
    std::string_view first_move;
};

bool is_turned(const Rules& rules, const PdnBeginning& beginning);

/// In a move or a position: a1 becomes h8, and square 1 becomes 32.
std::string turned_squares(std::string_view text);
/// In a move: square 1 becomes b8, and 32 becomes g1.
std::string lettered_squares(std::string_view text);
std::string turned_position(const Rules& rules, std::string_view fen);

}  // namespace nihilo
