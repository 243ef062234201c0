// Scores for people. The search's own score stands for an expected result, so one man in draughts, which
// usually decides the game, scores several hundred. A displayed score makes a pawn or a man about 100.
//
//     const ScoreScale scale(rules, evaluation);
//     scale.displayed(variation.score), scale.chances(variation.score)
#pragma once

#include "core/score.h"
#include "search/evaluation.h"

namespace nihilo {

/// For the side whose score it is, in thousandths that add up to 1000.
struct Chances {
    int win = 0;
    int draw = 0;
    int loss = 0;

    bool operator==(const Chances&) const = default;
};

/// A small value, the same on every platform.
class ScoreScale {
public:
    /// For a network, this measures what a pawn or a man is worth to it. That allocates, and takes some
    /// milliseconds, so keep the result.
    ScoreScale(const Rules& rules, const Evaluation& evaluation);

    /// The search's score for a lead of one pawn or man.
    Score pawn() const { return pawn_; }
    /// In hundredths of a pawn or a man. Mates, presumed wins and `no_score` stay as they are.
    Score displayed(Score score) const;

    // These two take the search's score, not a displayed one, and never `no_score`.

    /// The chance to win plus half the chance to draw, in thousandths, as the evaluation itself reckons it.
    int expected_result(Score score) const;
    /// Between good players, who may make more of a lead than that.
    Chances chances(Score score) const;

private:
    Score pawn_;
    int logit_;  ///< The expected result is sigmoid(score / logit_).
    int draw_percent_;
    int lead_percent_;
};

}  // namespace nihilo
