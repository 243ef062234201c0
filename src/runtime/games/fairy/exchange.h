// Material: what a position holds, what a move wins, and what it nets after the recaptures.
#pragma once

#include "games/fairy/tables.h"

namespace nihilo::fairy {

/// Stands for winning the game. No gain is larger.
inline constexpr int decisive_gain = 10000;

Score material(const Tables& tables, const Position& position);

int gain_in_general(const Tables& tables, const Position& position, Move move);

inline Score gain(const Tables& tables, const Position& position, Move move) {
    const bool is_simple = (move.type == Move::Type::plain || move.type == Move::Type::drop) &&
                           !tables.has_goals && !tables.spec.explosions;
    return Score(is_simple ? tables.cells[position.cells[move.to]].worth
                           : gain_in_general(tables, position, move));
}

/// Static exchange evaluation (SEE). Where exchanges mean little, as when captures are compulsory, every move
/// nets nothing.
bool see_at_least(const Tables& tables, const Position& position, Move move, Score threshold);

}  // namespace nihilo::fairy
