#include "search/voting.h"

#include <algorithm>
#include <tuple>

namespace nihilo {

void Ballot::cast(const Variation& variation) {
    if (in_use_.exchange(true, std::memory_order_acquire)) return;
    variation_ = variation;
    in_use_.store(false, std::memory_order_release);
}

bool Ballot::read(Variation& variation) {
    if (in_use_.exchange(true, std::memory_order_acquire)) return false;
    variation = variation_;
    in_use_.store(false, std::memory_order_release);
    return !variation.moves.empty();
}

int elect(std::span<const Variation> variations) {
    constexpr Score least_vote{20};  // What the lowest score still counts for, at each ply of depth.
    Score lowest = max_evaluation;
    for (const Variation& variation : variations) {
        if (is_evaluation(variation.score)) lowest = std::min(lowest, variation.score);
    }

    // A proof outweighs any number of opinions, whether it shows that a move wins or that it loses.
    const auto standing = [&](const Variation& candidate) {
        Score proof = is_mate(candidate.score) ? candidate.score : draw_score;
        std::int64_t votes = 0;
        for (const Variation& voter : variations) {
            if (voter.moves[0] != candidate.moves[0]) continue;
            if (proof == draw_score && is_mate(voter.score) && voter.score < draw_score)
                proof = voter.score - Score(1);
            votes += std::int64_t{voter.depth} *
                     (std::max(bounded(voter.score), lowest) - lowest + least_vote).value;
        }
        return std::tuple(proof, votes, candidate.depth);
    };
    const auto winner =
        std::max_element(variations.begin(), variations.end(),
                         [&](const Variation& a, const Variation& b) { return standing(a) < standing(b); });
    return static_cast<int>(winner - variations.begin());
}

}  // namespace nihilo
