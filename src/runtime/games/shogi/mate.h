// Recognises mates without playing the move.
#pragma once

#include <optional>

#include "games/shogi/position.h"

namespace nihilo::shogi {

/// Whether a check that cannot be blocked is mate. The mover's piece leaves `from`, which is `Square::none`
/// for a drop, and stands as `kind` on `to`, next to the king or a knight's jump from it. This is exact.
bool close_check_mates(const Position& position, Square from, Square to, Kind kind);

/// A legal move that mates. It misses mates by a distant or a discovered check, and any while in check.
std::optional<Move> mate_in_one(const Position& position);

}  // namespace nihilo::shogi
