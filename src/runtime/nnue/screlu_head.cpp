#include "nnue/screlu_head.h"

#include <cstdlib>
#include <string>

namespace nihilo {
namespace {

constexpr std::int64_t descale(std::int32_t sum, std::int32_t bias, int activation_one, int weight_one,
                               int score_scale) {
    return (std::int64_t{sum / activation_one} + bias) * score_scale / (activation_one * weight_one);
}

}  // namespace

ScreluHead::ScreluHead(const Architecture& architecture)
    : width(architecture.width),
      antisymmetric(architecture.antisymmetric),
      weights(architecture.output_buckets * 2 * width),
      biases(architecture.output_buckets) {}

void ScreluHead::randomise(Random& random) {
    fill_randomly(weights, 8, random);
    if (!antisymmetric) return;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (i / width % 2 == 1) weights[i] = static_cast<std::int16_t>(-weights[i - width]);
    }
}

Problem ScreluHead::check(const Quantisation& scales) const {
    // The kernels multiply a weight by a clipped activation in 16 bits.
    const int limit = 32767 / scales.activation_one;
    for (const std::int16_t weight : weights) {
        if (std::abs(weight) > limit) {
            return Error{"an output weight is " + std::to_string(weight) + ", beyond the limit of " +
                         std::to_string(limit)};
        }
    }
    for (std::size_t bucket = 0; antisymmetric && bucket < biases.size(); ++bucket) {
        const std::int16_t* row = &weights[bucket * 2 * width];
        bool tied = biases[bucket] == 0;
        for (int unit = 0; unit < width; ++unit) tied = tied && row[unit] == -row[width + unit];
        if (!tied) return Error{"the output weights are not antisymmetric"};
    }
    return std::nullopt;
}

std::int64_t ScreluHead::score(const HeadContext& context, Kernels::Row mover, Kernels::Row other,
                               int bucket) const {
    const Quantisation& scales = context.scales;
    const std::int32_t sum =
        context.kernels.squared_dot(mover, other, &weights[bucket * 2 * width], scales.activation_one, width);
    if (scales.activation_one == usual_scales.activation_one &&
        scales.weight_one == usual_scales.weight_one) {
        // With constant divisors the compiler multiplies instead.
        return descale(sum, biases[bucket], usual_scales.activation_one, usual_scales.weight_one,
                       scales.score_scale);
    }
    return descale(sum, biases[bucket], scales.activation_one, scales.weight_one, scales.score_scale);
}

}  // namespace nihilo
