// How a file's scores relate to its results. Engines differ in scale: one's +100 wins as often as another's
// +300, so scores mean nothing as training labels until the scale is known.
#pragma once

#include <optional>

#include "data/game_record.h"

namespace nihilo {

/// From a fixed sample of the file's blocks, so a large file costs no more than a small one.
struct ScoreFit {
    std::uint64_t sampled = 0;  ///< Positions looked at.
    std::uint64_t scored = 0;   ///< Those whose score is an evaluation: neither a mate nor missing.
    /// Among positions of decisive games whose score is not 0, the share in which it favours the winner.
    /// Scores that mean nothing give a half, and so do those read from the wrong side's view.
    std::optional<double> agreement;
    /// The scale at which sigmoid(score / scale) predicts the results with the least squared error. None
    /// if there are too few scored games to tell, or if the scores do not predict the results.
    std::optional<int> scale;
};

ScoreFit fit_scores(const DataFile& file, StopToken stop = {});

}  // namespace nihilo
