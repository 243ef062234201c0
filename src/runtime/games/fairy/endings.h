// How a game ends. Draws by repetition and by the n-move rule need no claim.
#pragma once

#include <span>

#include "games/fairy/tables.h"

namespace nihilo::fairy {

Verdict verdict(const Tables& tables, std::span<const Position> line);

/// Captured pieces that come back make no move irreversible, so the search must stop looking somewhere.
inline int lookback(const Tables& tables, const Position& position) {
    constexpr int with_hands = 32;
    return std::min<int>(position.history, tables.spec.captures_to_hand ? with_hands : max_lookback);
}

std::optional<Score> score_by_rule(const Tables& tables, std::span<const Position> line, Ply ply);

Score score_without_moves(const Tables& tables, const Position& position, Ply ply);

}  // namespace nihilo::fairy
