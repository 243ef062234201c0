// Weaker play for human opponents. A low level sees only a few plies ahead and misjudges what it sees, so
// its mistakes are oversights and second-best plans, not random moves.
//
//     apply_level(limits, level);
//     MoveCode move = choose_for_level(engine.search(board, limits), level, random).moves[0];
#pragma once

#include "core/random.h"
#include "search/limits.h"

namespace nihilo {

inline constexpr int min_level = 1;
inline constexpr int max_level = 10;  ///< Full strength: it changes no limit, and takes the best move.

/// Tightens the depth and node limits, and asks for enough variations to choose from. Below `max_level`
/// the search then ends by itself. A level outside the range counts as the nearest inside it.
void apply_level(Limits& limits, int level);

/// The variation to play, of a search with that level's limits. The result must have at least one.
const Variation& choose_for_level(const SearchResult& result, int level, Random& random);

}  // namespace nihilo
