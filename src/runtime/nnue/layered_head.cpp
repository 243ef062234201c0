#include "nnue/layered_head.h"

#include <algorithm>
#include <array>

namespace nihilo {
namespace {

static_assert(max_hidden_size % cache_line == 0, "the clipped accumulators follow the activations");

/// A layer's size is a multiple of eight. With a fixed count the compiler uses vector instructions.
void activate_eight(std::uint8_t* __restrict out, const std::int32_t* products, const std::int32_t* biases) {
    constexpr int one = LayeredHead::usual_scales.activation_one;
    std::array<std::int16_t, 8> clipped;  // Narrowing in two steps fills whole vectors.
    for (int i = 0; i < 8; ++i) {
        const auto sum = static_cast<std::int32_t>(static_cast<std::uint32_t>(products[i]) + biases[i]);
        clipped[i] = static_cast<std::int16_t>(std::clamp(sum >> LayeredHead::weight_shift, 0, one));
    }
    for (int i = 0; i < 8; ++i) out[i] = static_cast<std::uint8_t>(clipped[i]);
}

/// From the clipped accumulators in the scratch space to the last layer's sum.
std::int64_t run_layers(const DenseLayer* layer, const HeadContext& context, int bucket) {
    std::uint8_t* const activations = context.scratch;
    const std::uint8_t* inputs = activations + max_hidden_size;
    std::array<std::int32_t, max_hidden_size> products;
    for (;; ++layer) {
        const int outputs = layer->outputs;
        const std::int32_t* biases = &layer->biases[bucket * outputs];
        context.kernels.multiply(products.data(), inputs, layer->row(bucket, 0), layer->stride(), outputs);
        if (outputs == 1) return std::int64_t{products[0]} + biases[0];
        // What an earlier, wider layer left beyond `outputs` meets the next layer's zero padding.
        for (int i = 0; i < outputs; i += 8) activate_eight(activations + i, &products[i], biases + i);
        inputs = activations;
    }
}

}  // namespace

LayeredHead::LayeredHead(const Architecture& architecture)
    : width(architecture.width),
      antisymmetric(architecture.antisymmetric),
      layers(architecture.hidden.size() + 1) {
    int inputs = antisymmetric ? width : 2 * width;
    for (std::size_t number = 0; number < layers.size(); ++number) {
        DenseLayer& layer = layers[number];
        layer.inputs = inputs;
        layer.outputs = number < architecture.hidden.size() ? architecture.hidden[number] : 1;
        layer.biases.resize(architecture.output_buckets * layer.outputs);
        layer.weights.resize(layer.biases.size() * layer.stride());
        inputs = layer.outputs;
    }
}

void LayeredHead::randomise(Random& random) {
    for (DenseLayer& layer : layers) {
        fill_randomly(layer.biases, 2000, random);
        for (std::size_t i = 0; i < layer.weights.size(); ++i) {
            if (static_cast<int>(i % layer.stride()) >= layer.inputs) continue;
            layer.weights[i] = static_cast<std::int8_t>(random.between(-16, 16));
        }
    }
}

Problem LayeredHead::check(const Quantisation& scales) {
    if (scales.activation_one != usual_scales.activation_one ||
        scales.weight_one != usual_scales.weight_one) {
        return Error{"hidden layers need the quantisation scales 127 and 64"};
    }
    return std::nullopt;
}

std::int64_t LayeredHead::score(const HeadContext& context, Kernels::Row mover, Kernels::Row other,
                                int bucket) const {
    std::uint8_t* const clipped = context.scratch + max_hidden_size;
    context.kernels.clip_to_bytes(clipped, mover, width);
    if (!antisymmetric) {
        context.kernels.clip_to_bytes(clipped + width, other, width);
        return run_layers(layers.data(), context, bucket) / context.scales.output_divisor;
    }
    const std::int64_t for_mover = run_layers(layers.data(), context, bucket);
    context.kernels.clip_to_bytes(clipped, other, width);
    return (for_mover - run_layers(layers.data(), context, bucket)) / context.scales.output_divisor;
}

}  // namespace nihilo
