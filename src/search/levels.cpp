#include "search/levels.h"

#include <algorithm>

namespace nihilo {
namespace {

struct Handicap {
    int depth;
    std::int64_t nodes;  ///< Soft. It evens out games and positions in which a ply costs more or less.
    int candidates;      ///< How many of the best moves are considered.
    int misjudgement;    ///< The most by which a move is overrated, and so the most that a choice gives up.
};

constexpr std::array<Handicap, max_level - min_level> handicaps{{
    {1, 500, 20, 600},
    {1, 500, 10, 250},
    {2, 700, 7, 160},
    {3, 1000, 5, 110},
    {4, 1500, 4, 75},
    {5, 2500, 3, 50},
    {7, 4000, 3, 25},
    {10, 8000, 2, 10},
    {14, 20000, 1, 0},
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
    // Mates differ by a point a ply, so any misjudgement would put off a win for ever.
    if (level >= max_level || !is_evaluation(chosen->score)) return *chosen;

    const Handicap& handicap = handicap_of(level);
    Score most_appealing = -infinite_score;
    for (int rank = 0; rank < std::min(result.variations.size(), handicap.candidates); ++rank) {
        const Variation& variation = result.variations[rank];
        const Score appeal = variation.score + Score(random.between(0, handicap.misjudgement));
        if (appeal <= most_appealing) continue;
        most_appealing = appeal;
        chosen = &variation;
    }
    return *chosen;
}

}  // namespace nihilo
