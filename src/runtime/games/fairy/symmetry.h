// The symmetries of a game's rules, by which a network can share what it learns. Castling is left out of
// them.
#pragma once

#include <optional>

#include "games/fairy/tables.h"

namespace nihilo::fairy {

/// A turn of the board that makes Black's pieces and goals White's: if there are several, one that also
/// turns the start into itself.
std::optional<Turn> colour_symmetry(const Tables& tables);

/// Whether a rule favours one side in a way that the board does not show.
bool favours_a_side(const Spec& spec);

bool has_mirror_symmetry(const Tables& tables);

}  // namespace nihilo::fairy
