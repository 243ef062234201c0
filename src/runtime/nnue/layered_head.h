// The head of the first NNUE, made for shogi in 2018: small hidden layers in 8 bits, each followed by a
// clipped ReLU (CReLU).
//
//     x     = clamp(both accumulators, 0, 127), the mover's first
//     x     = clamp((bias + weights * x) >> 6, 0, 127)     for each hidden layer
//     score = (bias + weights * x) / output_divisor
// The antisymmetric form runs the layers on each accumulator alone, and subtracts before it divides.
#pragma once

#include <string_view>
#include <vector>

#include "core/aligned.h"
#include "nnue/head_parts.h"

namespace nihilo {

/// An int8 layer, once for each output bucket.
struct DenseLayer {
    int inputs = 0;
    int outputs = 0;
    AlignedVector<std::int8_t> weights;  ///< See `row`.
    std::vector<std::int32_t> biases;    ///< By bucket, then output.

    /// Rows are padded with zeros to whole cache lines.
    int stride() const { return (inputs + 63) / 64 * 64; }
    std::int8_t* row(int bucket, int output) { return &weights[(bucket * outputs + output) * stride()]; }
    const std::int8_t* row(int bucket, int output) const {
        return &weights[(bucket * outputs + output) * stride()];
    }
    bool operator==(const DenseLayer&) const = default;
};

struct LayeredHead {
    static constexpr std::string_view word{};
    static constexpr bool has_hidden_layers = true;
    static constexpr int weight_shift = 6;
    static constexpr Quantisation usual_scales{.activation_one = 127, .weight_one = 1 << weight_shift};

    explicit LayeredHead(const Architecture& architecture);

    static Problem check_shape(const Architecture& /*architecture*/) { return std::nullopt; }
    void randomise(Random& random);
    static Problem check(const Quantisation& scales);

    /// A hidden layer's activations, and then the clipped accumulators.
    int scratch_bytes() const { return max_hidden_size + layers.front().stride(); }
    std::int64_t score(const HeadContext& context, Kernels::Row mover, Kernels::Row other, int bucket) const;

    template <class Self, class Visit>
    static void for_each_array(Self& head, Visit visit) {
        for (auto& layer : head.layers) {
            for (std::size_t row = 0; row < layer.biases.size(); ++row) {
                visit(&layer.weights[row * layer.stride()], layer.inputs);
            }
            visit(layer.biases.data(), layer.biases.size());
        }
    }

    bool operator==(const LayeredHead&) const = default;

    int width;
    bool antisymmetric;
    std::vector<DenseLayer> layers;  ///< The hidden ones, then one with a single output.
};

}  // namespace nihilo
