// The head of today's strongest engines. It multiplies an accumulator's units in pairs, so that one number
// can mean "this and that". Most products are zero, and the first hidden layer skips those.
//
//     x      = clamp(a, 0, 255) * clamp(b, 0, 255) >> 9          for each pair, in both accumulators
//     first  = clamp(bias + weights * x, 0, 8192)                and after each, its square >> 13
//     second = clamp((bias + weights * first) >> 10, 0, 8192)
//     score  = (bias + weights * second) * score_scale / 2^23
// In each block of 64 units, the first 32 are paired with the last 32. In x, each product of the mover's
// is followed by that of the same pair in the other accumulator.
#pragma once

#include <string_view>
#include <vector>

#include "core/aligned.h"
#include "nnue/head_parts.h"

namespace nihilo {

/// A layer with its weights in the order that the kernels read them: by strip of outputs, by group of inputs
/// that fills 32 bits, by output in the strip, and by input in the group. A row is one output of one bucket.
template <class Weight>
struct StripLayer {
    static constexpr int group = sizeof(std::int32_t) / sizeof(Weight);

    /// The list of a sparse layer's groups is padded with the one after the last, so there is room for that.
    StripLayer(int input_count, int rows)
        : inputs(input_count), weights(rows * inputs + group * Kernels::strip), biases(rows) {}

    int place(int row, int input) const {
        const int in_strip = row % Kernels::strip;
        const int in_group = input % group;
        return (row - in_strip) * inputs + (input - in_group) * Kernels::strip + in_strip * group + in_group;
    }
    bool operator==(const StripLayer&) const = default;

    int inputs;
    AlignedVector<Weight> weights;
    AlignedVector<std::int32_t> biases;
};

struct PairwiseHead {
    static constexpr std::string_view word = "pair";
    static constexpr bool has_hidden_layers = true;
    static constexpr Quantisation usual_scales{};
    static constexpr int product_one = 128;
    static constexpr int unit_one = product_one * usual_scales.weight_one;  ///< In both hidden layers.
    static constexpr int later_weight_one = 1024;                           ///< After the first of them.

    explicit PairwiseHead(const Architecture& architecture);

    static Problem check_shape(const Architecture& architecture);
    void randomise(Random& random);
    static Problem check(const Quantisation& scales);

    /// The products, a line of zeros, and the list of groups with its padding.
    int scratch_bytes() const { return first.inputs + first.inputs / 2 + 2 * cache_line; }
    std::int64_t score(const HeadContext& context, Kernels::Row mover, Kernels::Row other, int bucket) const;

    template <class Self, class Visit>
    static void for_each_array(Self& head, Visit visit) {
        const auto row_by_row = [&](auto& layer) {
            for (int row = 0; row < std::ssize(layer.biases); ++row) {
                for (int input = 0; input < layer.inputs; input += layer.group)
                    visit(&layer.weights[layer.place(row, input)], layer.group);
            }
            visit(layer.biases.data(), layer.biases.size());
        };
        row_by_row(head.first);
        row_by_row(head.second);
        visit(head.output_weights.data(), head.output_weights.size());
        visit(head.output_biases.data(), head.output_biases.size());
    }

    bool operator==(const PairwiseHead&) const = default;

    int first_size;
    int second_size;
    StripLayer<std::int8_t> first;
    StripLayer<std::int16_t> second;
    AlignedVector<std::int16_t> output_weights;  ///< By bucket, then input.
    AlignedVector<std::int32_t> output_biases;
};

}  // namespace nihilo
