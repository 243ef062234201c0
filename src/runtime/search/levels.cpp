#include "search/levels.h"

#include <algorithm>

namespace nihilo {
namespace {

struct Handicap {
    int depth;
    std::int64_t nodes;  ///< Soft. It evens out games and positions in which a ply costs more or less.
    int candidates;      ///< How many of the best moves are considered.
    int misjudgement;    ///< The most by which a move is overrated.
    int oversight;       ///< The chance in percent that a move does not occur to the player at all.
};

constexpr std::array<Handicap, max_level - min_level> handicaps{{
    {1, 500, 20, 600, 50},
    {1, 500, 10, 250, 25},
    {2, 700, 7, 160, 8},
    {3, 1000, 5, 110, 0},
    {4, 1500, 4, 75, 0},
    {5, 2500, 3, 50, 0},
    {7, 4000, 3, 25, 0},
    {10, 8000, 2, 10, 0},
    {14, 20000, 1, 0, 0},
}};

const Handicap& handicap_of(int level) {
    return handicaps[std::max(level, min_level) - min_level];
}

}  // namespace

void apply_level(Limits& limits, int level) {
    if (level >= max_level) return;
    const Handicap& handicap = handicap_of(level);
    limits.depth = std::min(limits.depth, handicap.depth);
    limits.soft_nodes = std::min(limits.soft_nodes, handicap.nodes);
    limits.hard_nodes = std::min(limits.hard_nodes, 8 * handicap.nodes);
    limits.variations = std::max(limits.variations, handicap.candidates);
}

const Variation& choose_for_level(const SearchResult& result, int level, Random& random) {
    const Variation* chosen = &result.variations[0];
    if (level >= max_level) return *chosen;

    const Handicap& handicap = handicap_of(level);
    Score most_appealing = -infinite_score;
    for (int rank = 0; rank < std::min(result.variations.size(), handicap.candidates); ++rank) {
        if (random.between(1, 100) <= handicap.oversight) continue;
        const Variation& variation = result.variations[rank];
        // Mates differ by a point a ply, so any misjudgement would put off a win for ever.
        const int error = is_evaluation(variation.score) ? random.between(0, handicap.misjudgement) : 0;
        if (variation.score + Score(error) <= most_appealing) continue;
        most_appealing = variation.score + Score(error);
        chosen = &variation;
    }
    return *chosen;
}

}  // namespace nihilo
