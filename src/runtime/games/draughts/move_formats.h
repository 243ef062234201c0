// Moves as PDN text, as Hub text and as shapes for drawing. PDN lists the squares that a capture lands on,
// and Hub lists the pieces that it takes.
#pragma once

#include <string>
#include <string_view>

#include "core/result.h"
#include "games/description.h"
#include "games/draughts/variant.h"

namespace nihilo::draughts {

Result<Move> parse_move(const Variant& variant, const Position& position, std::string_view text,
                        Notation notation);
std::string move_text(const Variant& variant, const Position& position, Move move, Notation notation);
MoveShape shape_of(const Variant& variant, const Position& position, Move move);

}  // namespace nihilo::draughts
