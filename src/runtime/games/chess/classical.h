// The evaluations that need no network: material alone, and a hand-written baseline.
#pragma once

#include "core/score.h"
#include "games/chess/position.h"

namespace nihilo::chess {

Score material(const Position& position);

/// Material, squares, mobility, pawn structure and king safety, tapered from middlegame to endgame.
/// The values are round guesses from chess lore, and are not tuned.
Score classical(const Position& position);

}  // namespace nihilo::chess
