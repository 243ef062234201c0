#include "nnue/head.h"

#include <algorithm>
#include <array>

namespace nihilo {
namespace {

constexpr Quantisation usual_scales;

constexpr std::int64_t descale(std::int32_t sum, std::int32_t bias, int activation_one, int weight_one,
                               int score_scale) {
    return (std::int64_t{sum / activation_one} + bias) * score_scale / (activation_one * weight_one);
}

}  // namespace

Head::Head(const Network& network, const Kernels& kernels)
    : network_(network),
      kernels_(kernels),
      with_mover_input_(network.mover_weights.size()),
      clipped_(network.layers.empty() ? 0 : network.layers.front().stride()),
      hidden_(max_hidden_size),
      usual_scales_(network.quantisation.activation_one == usual_scales.activation_one &&
                    network.quantisation.weight_one == usual_scales.weight_one) {}

Score Head::score(const std::int16_t* mover, const std::int16_t* other, int bucket) {
    if (!with_mover_input_.empty()) {
        const Kernels::Row row = network_.mover_weights.data();
        kernels_.change_rows(with_mover_input_.data(), mover, &row, 1, nullptr, 0,
                             network_.architecture.width);
        mover = with_mover_input_.data();
    }
    const std::int64_t value =
        clipped_.empty() ? squared_score(mover, other, bucket) : layered_score(mover, other, bucket);
    return Score(
        static_cast<int>(std::clamp<std::int64_t>(value, -max_evaluation.value, max_evaluation.value)));
}

std::int64_t Head::squared_score(const std::int16_t* mover, const std::int16_t* other, int bucket) const {
    const int width = network_.architecture.width;
    const Quantisation& scales = network_.quantisation;
    const std::int32_t sum = kernels_.squared_dot(mover, other, &network_.output_weights[bucket * 2 * width],
                                                  scales.activation_one, width);
    const std::int32_t bias = network_.output_biases[bucket];
    if (usual_scales_) {  // With constant divisors the compiler multiplies instead.
        return descale(sum, bias, usual_scales.activation_one, usual_scales.weight_one, scales.score_scale);
    }
    return descale(sum, bias, scales.activation_one, scales.weight_one, scales.score_scale);
}

std::int64_t Head::layered_score(const std::int16_t* mover, const std::int16_t* other, int bucket) {
    const int width = network_.architecture.width;
    kernels_.clip_to_bytes(clipped_.data(), mover, width);
    if (!network_.architecture.antisymmetric) {
        kernels_.clip_to_bytes(clipped_.data() + width, other, width);
        return run_layers(bucket) / network_.quantisation.output_divisor;
    }
    const std::int64_t for_mover = run_layers(bucket);
    kernels_.clip_to_bytes(clipped_.data(), other, width);
    return (for_mover - run_layers(bucket)) / network_.quantisation.output_divisor;
}

std::int64_t Head::run_layers(int bucket) {
    const std::uint8_t* inputs = clipped_.data();
    std::array<std::int32_t, max_hidden_size> products;
    for (const DenseLayer* layer = network_.layers.data();; ++layer) {
        const int outputs = layer->outputs;
        const std::int32_t* biases = &layer->biases[bucket * outputs];
        kernels_.multiply(products.data(), inputs, layer->row(bucket, 0), layer->stride(), outputs);
        if (outputs == 1) return std::int64_t{products[0]} + biases[0];
        // What an earlier, wider layer left beyond `outputs` meets the next layer's zero padding.
        std::uint8_t* activations = hidden_.data();
        for (int i = 0; i < outputs; ++i) {
            const auto sum = static_cast<std::int32_t>(static_cast<std::uint32_t>(products[i]) + biases[i]);
            activations[i] =
                static_cast<std::uint8_t>(std::clamp(sum >> layer_weight_shift, 0, layer_activation_one));
        }
        inputs = activations;
    }
}

}  // namespace nihilo
