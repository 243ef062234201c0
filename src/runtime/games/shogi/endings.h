// How a game ends: the referee's verdict, and the search's quicker reading of the same rules.
#pragma once

#include <optional>
#include <span>

#include "games/shogi/position.h"

namespace nihilo::shogi {

/// The game is drawn once this many plies have been played, by the position's ply number.
inline constexpr int ply_limit = 512;

/// The 27-point rule for a king that has entered the opponent's camp.
bool may_declare(const Position& position);

Verdict verdict(std::span<const Position> line);

/// The search is not told of the ply limit, which differs between events and which USI cannot state.
std::optional<Score> score_by_rule(std::span<const Position> line, Ply ply);

}  // namespace nihilo::shogi
