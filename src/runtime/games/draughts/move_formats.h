// Moves as PDN text, as Hub text and as shapes for drawing. PDN lists the squares that a capture lands on,
// and Hub lists the pieces that it takes.
#pragma once

#include <string>
#include <string_view>

#include "core/result.h"
#include "games/description.h"
#include "games/draughts/position.h"

namespace nihilo::draughts {

template <const Variant& V>
struct MoveFormats {
    static Result<Move> parse_move(const Position& position, std::string_view text, Notation notation);
    static std::string move_text(const Position& position, Move move, Notation notation);
    static MoveShape shape(const Position& position, Move move);
};

}  // namespace nihilo::draughts
