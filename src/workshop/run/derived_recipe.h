// What the recipe of a game from a rules file takes from those rules. docs/recipes.md lists it.
#pragma once

#include "run/recipe.h"

namespace nihilo {

/// Whether a piece can be put on the board from a hand, as far as some random games show.
bool has_drops(const Rules& rules);

/// Fits the built-in layers' openings, inputs and widths to the game.
void suit_to_rules(Recipe& recipe, const Rules& rules);

}  // namespace nihilo
