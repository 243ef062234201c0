// SFEN positions and USI moves.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/result.h"
#include "games/shogi/position.h"

namespace nihilo::shogi {

/// The ply number may be absent, and the word `sfen` may come first.
Result<Position> parse_sfen(std::string_view text);
std::string sfen_text(const Position& position);

/// Reads the form only: the move may be illegal.
std::optional<Move> read_usi_move(std::string_view text);
std::string usi_text(Move move);

}  // namespace nihilo::shogi
