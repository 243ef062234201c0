// What every head is given. A head is all of a network that follows the accumulators: it turns the two of
// them into a score. heads.h lists the heads.
#pragma once

#include <cstdint>

#include "core/random.h"
#include "nnue/architecture.h"
#include "nnue/kernels.h"

namespace nihilo {

/// The integers that stand for 1.0. Other trainers call the first three QA, QB and SCALE, and the last
/// FV_SCALE.
struct Quantisation {
    int activation_one = 255;  ///< An accumulator's 1.0. With hidden layers, 127.
    int weight_one = 64;       ///< A later weight's 1.0.
    int score_scale = 400;     ///< The score of one logit: the chance to win is sigmoid(score / score_scale).
    int output_divisor = 16;   ///< With hidden layers only. The last layer's 1.0 is score_scale times this.

    bool operator==(const Quantisation&) const = default;
};

/// What stays the same from one position to the next. Each thread has its own.
struct HeadContext {
    const Kernels& kernels;
    Quantisation scales;
    std::uint8_t* scratch;  ///< The head's `scratch_bytes()`, on a cache line and zero at first.
};

template <class List>
void fill_randomly(List& weights, int reach, Random& random) {
    for (auto& weight : weights) {
        weight = static_cast<typename List::value_type>(random.between(-reach, reach));
    }
}

}  // namespace nihilo
