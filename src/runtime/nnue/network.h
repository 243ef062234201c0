// A quantised network: its shape, where it came from, and its integer weights.
//
// Both heads start from one accumulator per side: the biases plus the row of each active input.
//
// Without hidden layers, and with A = activation_one and W = weight_one:
//     sum   = total over both accumulators, the mover's first, of clamp(x, 0, A)^2 * output weight
//     score = (sum / A + output bias) * score_scale / (A * W)
// The antisymmetric form is the same, with the second half of the weights the negative of the first and
// no bias.
//
// With hidden layers (the original design), x = clamp(accumulators, 0, 127), the mover's first, and then
//     x     = clamp((bias + weights * x) >> 6, 0, 127)     for each hidden layer
//     score = (bias + weights * x) / output_divisor
// The antisymmetric form runs the layers on each accumulator alone, and subtracts before it divides.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/aligned.h"
#include "core/random.h"
#include "nnue/architecture.h"

namespace nihilo {

inline constexpr int layer_activation_one = 127;
inline constexpr int layer_weight_shift = 6;

struct Quantisation {
    int activation_one = 255;  ///< An accumulator's 1.0. With hidden layers, 127.
    int weight_one = 64;       ///< A later weight's 1.0.
    int score_scale = 400;     ///< The score of one logit: the chance to win is sigmoid(score / score_scale).
    int output_divisor = 16;   ///< With hidden layers only. The last layer's 1.0 is score_scale times this.

    bool operator==(const Quantisation&) const = default;
};

/// What knowledge went in, from least to most. A mix counts as its highest part.
enum class Origin : std::uint8_t { zero, classical, imported };
std::string_view to_string(Origin origin);

struct Lineage {
    Origin origin = Origin::zero;
    std::uint32_t parent = 0;  ///< The `fingerprint` of the network that training began from, or 0.
    std::uint32_t generation = 0;
    std::uint64_t positions = 0;         ///< Distinct ones, with those of its ancestors.
    std::uint64_t cpu_milliseconds = 0;  ///< With those of its ancestors.
    std::string recipe;

    bool operator==(const Lineage&) const = default;
};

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

struct Network {
    std::string game;  ///< A game family.
    Architecture architecture;
    Quantisation quantisation;
    Lineage lineage;
    int inputs = 0;

    AlignedVector<std::int16_t> feature_weights;  ///< By input, then unit.
    AlignedVector<std::int16_t> feature_biases;
    AlignedVector<std::int16_t> mover_weights;  ///< With `stm` only.

    // Without hidden layers:
    AlignedVector<std::int16_t> output_weights;  ///< By bucket, then side (the mover first), then unit.
    std::vector<std::int32_t> output_biases;     ///< By bucket.

    // With them:
    std::vector<DenseLayer> layers;  ///< The hidden ones, then one with a single output.

    bool operator==(const Network&) const = default;
};

/// A network of the right sizes with every weight zero, and the usual quantisation for its head.
Network blank_network(std::string_view game, const Architecture& architecture, int inputs);

/// Small random weights throughout.
Network random_network(std::string_view game, const Architecture& architecture, int inputs, Random random);

/// Checks what the kernels rely on to agree with each other, and an antisymmetric head's ties.
Problem check_weights(const Network& network);

}  // namespace nihilo
