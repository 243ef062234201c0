// Moves as UCI and SAN text, and positions and moves for drawing.
#pragma once

#include "games/chess/fen.h"

namespace nihilo::chess {

/// Castling is written e1g1 in ordinary chess, and as the king taking its rook in Chess960.
std::string to_uci(Move move, Variant variant);
Result<Move> parse_uci(const Position& position, std::string_view text, Variant variant);

std::string to_san(const Position& position, Move move);
/// Takes what real files hold: 0-0, missing or spare `x`, `=` and check signs, annotations, long forms.
Result<Move> parse_san(const Position& position, std::string_view text);

Diagram draw(const Position& position);
MoveShape shape_of(const Position& position, Move move, Variant variant);

}  // namespace nihilo::chess
