// Rebuilds an accumulator when a king's move changes a side's whole view. It keeps the last accumulator
// of each view with the placements that it stood for, and applies only the difference.
#pragma once

#include <vector>

#include "core/bits.h"
#include "nnue/kernels.h"
#include "nnue/network.h"

namespace nihilo {

class RefreshCache {
public:
    RefreshCache(const Network& network, const FeatureMap& map, const Kernels& kernels);

    /// Writes the biases plus the row of every placement.
    void refresh(std::int16_t* accumulator, FeatureMap::View view, const Placements& placements);

private:
    const Network& network_;
    const FeatureMap& map_;
    const Kernels& kernels_;
    int words_;  ///< In one set of placements.
    AlignedVector<std::int16_t> accumulators_;
    std::vector<Bits> sets_;
    std::vector<Bits> wanted_;  ///< Scratch, all zero between calls.
};

}  // namespace nihilo
