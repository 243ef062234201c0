// Positions as PDN FEN, as Hub strings, as packed bytes and as diagrams. The readers check the pieces, and
// leave `must_capture` to `accept` in referee.h.
#pragma once

#include <string>
#include <string_view>

#include "core/bytes.h"
#include "core/result.h"
#include "games/description.h"
#include "games/draughts/variant.h"

namespace nihilo::draughts {

Result<Position> read_fen(const Variant& variant, std::string_view text);
std::string write_fen(const Variant& variant, const Position& position);

/// The mover, then a letter for each square in the first side's reading order. That side is always `w`.
Result<Position> read_hub_position(const Variant& variant, std::string_view text);
std::string write_hub_position(const Variant& variant, const Position& position);

/// The first side's pieces, the second's, and the kings, each with one bit per square's ordinal and padded to
/// whole bytes. Then a byte each for the mover and the three counters, and for each side's `KingRun` if
/// the variant limits those.
Result<Position> read_packed(const Variant& variant, ByteSpan bytes);
PackedPosition write_packed(const Variant& variant, const Position& position);

Diagram draw_diagram(const Variant& variant, const Position& position);

}  // namespace nihilo::draughts
