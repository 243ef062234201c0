// The usual head of today's engines: a squared clipped ReLU (SCReLU), and then one output.
//
// With A = activation_one and W = weight_one:
//     sum   = total over both accumulators, the mover's first, of clamp(x, 0, A)^2 * weight
//     score = (sum / A + bias) * score_scale / (A * W)
// In the antisymmetric form the other side's weights are the negative of the mover's, and there is no bias.
#pragma once

#include <string_view>
#include <vector>

#include "core/aligned.h"
#include "nnue/head_parts.h"

namespace nihilo {

struct ScreluHead {
    static constexpr std::string_view word{};
    static constexpr bool has_hidden_layers = false;
    static constexpr Quantisation usual_scales{};

    explicit ScreluHead(const Architecture& architecture);

    static Problem check_shape(const Architecture& /*architecture*/) { return std::nullopt; }
    void randomise(Random& random);
    Problem check(const Quantisation& scales) const;

    static int scratch_bytes() { return 0; }
    std::int64_t score(const HeadContext& context, Kernels::Row mover, Kernels::Row other, int bucket) const;

    template <class Self, class Visit>
    static void for_each_array(Self& head, Visit visit) {
        visit(head.weights.data(), head.weights.size());
        visit(head.biases.data(), head.biases.size());
    }

    bool operator==(const ScreluHead&) const = default;

    int width;
    bool antisymmetric;
    AlignedVector<std::int16_t>
        weights;                       ///< By output bucket, then perspective (the mover's first), then unit.
    std::vector<std::int32_t> biases;  ///< By output bucket.
};

}  // namespace nihilo
