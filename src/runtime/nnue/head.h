// From two accumulators to a score. network.h gives the arithmetic.
#pragma once

#include "core/score.h"
#include "nnue/kernels.h"
#include "nnue/network.h"

namespace nihilo {

/// Holds scratch space, so each thread needs its own. The network must outlive it.
class Head {
public:
    Head(const Network& network, const Kernels& kernels);

    Score score(const std::int16_t* mover, const std::int16_t* other, int bucket);

private:
    std::int64_t squared_score(const std::int16_t* mover, const std::int16_t* other, int bucket) const;
    std::int64_t layered_score(const std::int16_t* mover, const std::int16_t* other, int bucket);
    std::int64_t run_layers(int bucket);

    const Network& network_;
    const Kernels& kernels_;
    AlignedVector<std::int16_t> with_mover_input_;
    AlignedVector<std::uint8_t> clipped_;
    AlignedVector<std::uint8_t> hidden_;
    bool usual_scales_;
};

}  // namespace nihilo
