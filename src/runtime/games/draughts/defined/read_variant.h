// What the keys mean: from a section's values to a Variant, with all that follows from its rules.
#pragma once

#include "games/draughts/defined/key_reader.h"
#include "games/draughts/variant.h"

namespace nihilo::draughts {

inline constexpr int min_board_side = 4;
/// So many victims fit the bits of `Priority::early_kings`.
inline constexpr int max_pieces_per_side = 32;
/// For one piece. Random Frisian games stay under 2,000, but a composed position can have far more.
inline constexpr int max_routes = 50'000;

/// It can be played only if `keys` has found no problem. Rules that make no difference get their usual
/// values, so that two ways to write a game give equal variants.
Variant read_variant(KeyReader& keys);

}  // namespace nihilo::draughts
