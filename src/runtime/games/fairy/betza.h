// Betza notation, which says how a piece moves: `N` is a knight, and `mRcpR` a cannon.
#pragma once

#include <string_view>

#include "core/result.h"
#include "games/fairy/spec.h"

namespace nihilo::fairy {

/// Gives the piece its three lists of steps, each sorted. It refuses what Fairy-Stockfish would skip, or
/// would play otherwise than the notation says, so that a file means the same in both.
Problem read_betza(std::string_view text, PieceSpec& piece);

}  // namespace nihilo::fairy
