// Ratings for several players from their matches, with errors. Every figure is finite, whatever the results.
//
// The ratings are the most likely ones in the Bradley-Terry model, which is Elo's: a lead of d points expects
// a score of 1 / (1 + 10^(-d / 400)), and a draw is half a win. The errors come from the spread of the pairs'
// scores, by the sandwich estimator, so they allow for draws and for the two games that share an opening.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arena/statistics.h"

namespace nihilo {

struct MatchResult {
    std::array<int, 2> players{};  ///< A and B, by number. They differ.
    PairCounts pairs{};            ///< A's.
};

struct Rating {
    int player = 0;
    /// The lowest number among the players that games link it with. Ratings compare only within a group.
    int group = 0;
    double elo = 0;
    double error = 0;  ///< Half the width of the 95% interval, of the lead over the anchor or the average.
    /// The likelihood of superiority (LOS) over the next in the list. None for the last of a group.
    std::optional<double> superiority;
};

/// A player whose rating is given.
struct Anchor {
    int player = 0;
    double elo = 0;
};

struct RatingList {
    std::vector<Rating> ratings;  ///< By group, and then the best first. A player without games has none.
    /// Matches in which one player took every point, and no other result limits its lead. No finite lead
    /// would fit, so it counts as a quarter of a point short. The winner comes first.
    std::vector<std::array<int, 2>> sweeps;
};

/// A group without the anchor averages 0.
RatingList rate(int players, std::span<const MatchResult> results, std::optional<Anchor> anchor = {});

}  // namespace nihilo
