// Smoothing draws a piece's weights on each square towards its weights on the squares around.
//
// It is weight decay for the differences between neighbours. What many games agree on survives it, and the
// luck of the few games that had a piece on some square does not.
#pragma once

#include "train/model.h"

namespace nihilo {

/// Smoothing costs about as much as a step of the optimiser, so one pass stands for this many steps.
inline constexpr int steps_per_smoothing = 16;

/// One thread's share of the planes.
class Smoother {
public:
    Smoother(Model& model, int thread, int threads);

    /// A square with eight neighbours moves `share` of the way to their mean, but at most half of it.
    void smooth(double share);

private:
    void smooth_plane(int first_row, float pull);

    Model& model_;
    std::vector<int> first_rows_;               ///< Of this thread's planes.
    std::vector<std::vector<int>> neighbours_;  ///< By square: those a king's step away.
    AlignedVector<float> before_;               ///< The plane in hand, as it was.
};

}  // namespace nihilo
