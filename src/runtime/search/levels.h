// Weaker play for human opponents. A weak player sees only a few plies ahead and misjudges what it sees, so
// its mistakes are oversights and second-best plans, not random moves.
//
//     const Handicap handicap(rules.info(), strength_of_level(3));
//     handicap.apply(limits);
//     MoveCode move = handicap.choose(engine.search(board, limits), random).moves[0];
#pragma once

#include "core/random.h"
#include "search/limits.h"

namespace nihilo {

/// In hundredths of a level, so 350 is halfway from level 3 to level 4.
using Strength = Quantity<struct StrengthUnit>;

constexpr Strength strength_of_level(int level) {
    return Strength(100 * level);
}

inline constexpr int min_level = 1;
inline constexpr int max_level = 10;
inline constexpr Strength min_strength = strength_of_level(min_level);
/// It changes no limit, and takes the best move.
inline constexpr Strength full_strength = strength_of_level(max_level);

/// The approximate Elo rating. 0 in a game without ratings, and above level 9, where it depends on the clock.
int rating_at(const GameInfo& game, Strength strength);
/// The strength whose rating is nearest. The game must have ratings.
Strength strength_for_rating(const GameInfo& game, int rating);

class Handicap {
public:
    /// A strength outside the range counts as the nearest inside it.
    Handicap(const GameInfo& game, Strength strength);

    /// Tightens the node limits, and asks for enough variations to choose from. Below `full_strength` the
    /// search then ends by itself. The caller's own number of variations must be set already.
    void apply(Limits& limits) const;
    /// The variation to play, of a search with those limits. The result must have at least one.
    const Variation& choose(const SearchResult& result, Random& random) const;

private:
    int skill_;
};

}  // namespace nihilo
