// Legal moves.
#pragma once

#include <optional>

#include "games/fairy/position.h"

namespace nihilo::fairy {

/// Noisy moves win material or come nearer the game's goal: see `is_noisy`.
enum class Selection : std::uint8_t { noisy, quiet, all };

/// Appends them. A position that has its `finish` has none.
void add_legal_moves(const Tables& tables, const Position& position, MoveList& moves,
                     Selection selection = Selection::all);

bool has_legal_move(const Tables& tables, const Position& position);

}  // namespace nihilo::fairy
