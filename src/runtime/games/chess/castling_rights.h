// The castling field of a FEN, both ways.
#pragma once

#include <string>
#include <string_view>

#include "games/chess/fen.h"

namespace nihilo::chess {

/// The rook that a castling right names, if it and its king are on their first rank. `K` and `Q` name the
/// outermost rook on that side of the king.
Bits rook_of_right(char letter, const Position& position);

/// Whether that rook is in a corner, and its king on the e-file.
bool castles_as_usual(const Position& position, Square rook_square);

/// The position has its pieces, with one king a side. GUIs often leave `KQkq` on one that was set up by
/// hand, so impossible rights are no error: they are appended to `dropped`.
Problem parse_castling(std::string_view text, Variant variant, Position& position, std::string& dropped);

std::string castling_text(const Position& position, Variant variant);

}  // namespace nihilo::chess
