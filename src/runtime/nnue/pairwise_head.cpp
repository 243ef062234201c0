#include "nnue/pairwise_head.h"

#include <algorithm>
#include <array>

namespace nihilo {

PairwiseHead::PairwiseHead(const Architecture& architecture)
    : first_size(architecture.hidden[0]),
      second_size(architecture.hidden[1]),
      first(architecture.width, architecture.output_buckets * first_size),
      second(2 * first_size, architecture.output_buckets * second_size),
      output_weights(second.biases.size()),
      output_biases(architecture.output_buckets) {}

Problem PairwiseHead::check_shape(const Architecture& architecture) {
    const std::vector<int>& hidden = architecture.hidden;
    if (architecture.width % Kernels::pair_block != 0 || hidden.size() != 2 ||
        hidden[0] % Kernels::strip != 0 || hidden[1] % Kernels::strip != 0 || architecture.antisymmetric) {
        return Error{"pair needs a width in steps of 64, two hidden layers in steps of 16, and no anti"};
    }
    return std::nullopt;
}

void PairwiseHead::randomise(Random& random) {
    // The padding stays zero, as it is in a network from a file.
    const auto fill = [&](auto& layer, int reach) {
        std::span weights(layer.weights.data(), layer.biases.size() * layer.inputs);
        fill_randomly(weights, reach, random);
    };
    fill(first, usual_scales.weight_one / 2);
    fill_randomly(first.biases, unit_one / 2, random);
    fill(second, later_weight_one);
    fill_randomly(second.biases, unit_one * later_weight_one / 2, random);
    fill_randomly(output_weights, later_weight_one / 4, random);
}

Problem PairwiseHead::check(const Quantisation& scales) {
    if (scales.activation_one != usual_scales.activation_one ||
        scales.weight_one != usual_scales.weight_one) {
        return Error{"pair needs the quantisation scales 255 and 64"};
    }
    return std::nullopt;
}

std::int64_t PairwiseHead::score(const HeadContext& context, Kernels::Row mover, Kernels::Row other,
                                 int bucket) const {
    const Kernels& kernels = context.kernels;
    std::uint8_t* const products = context.scratch;
    auto* const groups = reinterpret_cast<std::uint16_t*>(products + first.inputs + cache_line);
    const int count = kernels.multiply_pairs(products, groups, mover, other, first.inputs);

    alignas(cache_line) std::array<std::int32_t, max_hidden_size> units;
    for (int unit = 0; unit < first_size; unit += Kernels::strip) {
        const int row = bucket * first_size + unit;
        kernels.sparse_strip(&units[unit], products, groups, count, &first.weights[row * first.inputs],
                             &first.biases[row]);
    }
    const int row = bucket * second_size;
    const std::int64_t sum =
        kernels.last_layers(units.data(), first_size, &second.weights[row * second.inputs],
                            &second.biases[row], &output_weights[row], second_size);
    return (sum + output_biases[bucket]) * context.scales.score_scale / (unit_one * later_weight_one);
}

}  // namespace nihilo
