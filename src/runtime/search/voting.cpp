#include "search/voting.h"

#include <algorithm>
#include <tuple>

namespace nihilo {
namespace {

bool is_proven_loss(const Variation& variation) {
    return is_mate(variation.score) && variation.score < draw_score;
}

/// A thread that is not half as deep as another has yet to see what is wrong with its move. So has one that
/// is still hopeful, once a deeper one has found that even the best move loses.
int least_depth_to_vote(std::span<const Variation> variations) {
    int least = 0;
    for (const Variation& variation : variations)
        least = std::max(least, is_proven_loss(variation) ? variation.depth : (variation.depth + 1) / 2);
    return least;
}

}  // namespace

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
    const int least_depth = least_depth_to_vote(variations);
    const auto has_say = [&](const Variation& voter) {
        return is_mate(voter.score) || voter.depth >= least_depth;
    };
    Score lowest = max_evaluation;
    for (const Variation& variation : variations) {
        if (is_evaluation(variation.score) && has_say(variation)) lowest = std::min(lowest, variation.score);
    }

    // A proof outweighs any number of opinions, whether it shows that a move wins or that it loses.
    const auto standing = [&](const Variation& candidate) {
        Score proof = is_mate(candidate.score) ? candidate.score : draw_score;
        std::int64_t votes = 0;
        for (const Variation& voter : variations) {
            if (voter.moves[0] != candidate.moves[0] || !has_say(voter)) continue;
            if (proof == draw_score && is_proven_loss(voter)) proof = voter.score - Score(1);
            votes += std::int64_t{voter.depth} *
                     (std::max(bounded(voter.score), lowest) - lowest + least_vote).value;
        }
        return std::tuple(has_say(candidate), proof, votes, candidate.depth);
    };
    const auto winner =
        std::max_element(variations.begin(), variations.end(),
                         [&](const Variation& a, const Variation& b) { return standing(a) < standing(b); });
    return static_cast<int>(winner - variations.begin());
}

}  // namespace nihilo
