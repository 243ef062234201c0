// Positions and moves as CSA game records write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/result.h"
#include "games/shogi/position.h"

namespace nihilo::shogi {

/// The `P` lines and the side's line. CSA has no ply number, so the result's is 1.
Result<Position> parse_csa(std::string_view text);
/// Lines are separated, not ended, by newlines.
std::string csa_text(const Position& position);

/// Reads the form only: the move may be illegal, and the sign and the piece may be the wrong ones.
std::optional<Move> read_csa_move(const Position& position, std::string_view text);
std::string csa_text(const Position& position, Move move);

}  // namespace nihilo::shogi
