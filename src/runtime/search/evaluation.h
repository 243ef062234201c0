// How a search scores positions: by a network, by the game's hand-written evaluation, or by material.
#pragma once

#include <memory>

#include "core/score.h"
#include "games/rules.h"
#include "nnue/kernels.h"
#include "nnue/network.h"

namespace nihilo {

/// Cheap to copy, and safe to share between threads.
struct Evaluation {
    enum class Kind : std::uint8_t { material, classical, network };

    Kind kind = Kind::classical;
    // For a network only:
    std::shared_ptr<const Network> network;
    std::shared_ptr<const FeatureMap> map;
    const Kernels* kernels = nullptr;

    Origin origin() const { return network ? network->lineage.origin : Origin::classical; }
};

/// The search's margins were tuned with networks for which one logit is a score of 300. They would be far too
/// narrow for one that calls it 600, so the search converts such a network's scores, and converts its own
/// back.
class ScoreConversion {
public:
    explicit ScoreConversion(const Evaluation& evaluation)
        : own_logit_(evaluation.network ? evaluation.network->quantisation.score_scale : search_logit) {}

    Score for_search(Score score) const {
        return own_logit_ == search_logit ? score : bounded(score * search_logit / own_logit_);
    }
    /// Mates and presumed wins stay as they are.
    Score from_search(Score score) const {
        return is_evaluation(score) ? bounded(score * own_logit_ / search_logit) : score;
    }

private:
    static constexpr int search_logit = 300;

    int own_logit_;
};

/// Whether a network may play a game that it was not trained for, if the inputs happen to fit.
enum class Foreign : std::uint8_t { refuse, allow };

/// Checks that the network suits the game, and picks the fastest kernels for it.
Result<Evaluation> evaluation_by(Network network, const Rules& rules, Foreign foreign = Foreign::refuse);

}  // namespace nihilo
