// Rebuilds an accumulator when a king's move changes every input of its side's perspective. For each king
// bucket and mirroring it keeps the last accumulator, with the piece-squares that it stood for, and applies
// only the difference. Engine authors call this a Finny table.
#pragma once

#include <vector>

#include "core/bits.h"
#include "nnue/kernels.h"
#include "nnue/network.h"

namespace nihilo {

class RefreshCache {
public:
    RefreshCache(const Network& network, const FeatureMap& map, const Kernels& kernels);

    /// Writes the biases plus the row of every piece-square.
    void refresh(std::int16_t* accumulator, FeatureMap::Perspective perspective,
                 const PieceSquares& piece_squares);

private:
    const Network& network_;
    const FeatureMap& map_;
    const Kernels& kernels_;
    int words_;  ///< In one set of piece-squares.
    AlignedVector<std::int16_t> accumulators_;
    std::vector<Bits> sets_;
    std::vector<Bits> wanted_;  ///< Scratch, all zero between calls.
};

}  // namespace nihilo
