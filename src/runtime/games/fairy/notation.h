// Moves as text: UCI and standard algebraic notation (SAN), both as Fairy-Stockfish writes them.
#pragma once

#include <string_view>

#include "games/fairy/tables.h"

namespace nihilo::fairy {

/// The square that UCI names second. A king that castles names its rook's in Chess960, or if it could also
/// just move to its target.
Square shown_target(const Tables& tables, const Position& position, Move move);

std::string to_uci(const Tables& tables, const Position& position, Move move);
Result<Move> parse_uci(const Tables& tables, const Position& position, std::string_view text);

std::string to_san(const Tables& tables, const Position& position, Move move);
/// It also takes 0-0, @e4, long forms such as Ng1-f3, and a missing or spare x, = or +.
Result<Move> parse_san(const Tables& tables, const Position& position, std::string_view text);

}  // namespace nihilo::fairy
