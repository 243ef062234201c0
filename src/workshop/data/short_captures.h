// PDN writes a capture as its two ends, and must list its route where two captures share them. Old programs
// never do. The moves that follow usually fit only one of the two.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "games/rules.h"

namespace nihilo {

/// The legal moves that run between the ends of a move such as `10x26`.
std::vector<MoveCode> moves_with_same_ends(const Board& board, std::string_view text);

/// The one candidate after which more of the `later` moves can be played than after any other.
std::optional<MoveCode> move_that_fits(const Board& board, std::span<const MoveCode> candidates,
                                       std::span<const std::string> later);

}  // namespace nihilo
