#include "nnue/network.h"

#include <array>
#include <cstdlib>

namespace nihilo {
namespace {

template <class List>
void fill_randomly(List& weights, int reach, Random& random) {
    for (auto& weight : weights)
        weight = static_cast<typename List::value_type>(random.between(-reach, reach));
}

Problem check_quantisation(const Network& network) {
    const Quantisation& scales = network.quantisation;
    for (const int scale :
         {scales.activation_one, scales.weight_one, scales.score_scale, scales.output_divisor}) {
        if (scale < 1 || scale > 32767) return Error{"a quantisation scale is outside 1 to 32767"};
    }
    if (network.architecture.layered() &&
        (scales.activation_one != layer_activation_one || scales.weight_one != 1 << layer_weight_shift)) {
        return Error{"hidden layers need the quantisation scales 127 and 64"};
    }
    return std::nullopt;
}

Problem check_ties(const Network& network) {
    const int width = network.architecture.width;
    for (std::size_t bucket = 0; bucket < network.output_biases.size(); ++bucket) {
        const std::int16_t* weights = &network.output_weights[bucket * 2 * width];
        bool tied = network.output_biases[bucket] == 0;
        for (int unit = 0; unit < width; ++unit) tied = tied && weights[unit] == -weights[width + unit];
        if (!tied) return Error{"the output weights are not antisymmetric"};
    }
    return std::nullopt;
}

}  // namespace

std::string_view to_string(Origin origin) {
    return std::array{"zero", "classical", "imported"}[static_cast<int>(origin)];
}

Network blank_network(std::string_view game, const Architecture& architecture, int inputs) {
    Network network;
    network.game = game;
    network.architecture = architecture;
    network.inputs = inputs;
    const int width = architecture.width;
    const int buckets = architecture.output_buckets;
    network.feature_weights.resize(static_cast<std::size_t>(inputs) * width);
    network.feature_biases.resize(width);
    if (architecture.mover_input) network.mover_weights.resize(width);
    if (!architecture.layered()) {
        network.output_weights.resize(buckets * 2 * width);
        network.output_biases.resize(buckets);
        return network;
    }

    network.quantisation.activation_one = layer_activation_one;
    std::vector<int> sizes = architecture.hidden;
    sizes.push_back(1);
    int layer_inputs = architecture.antisymmetric ? width : 2 * width;
    for (const int size : sizes) {
        DenseLayer layer{.inputs = layer_inputs, .outputs = size, .weights = {}, .biases = {}};
        layer.weights.resize(buckets * size * layer.stride());
        layer.biases.resize(buckets * size);
        network.layers.push_back(std::move(layer));
        layer_inputs = size;
    }
    return network;
}

Network random_network(std::string_view game, const Architecture& architecture, int inputs, Random random) {
    Network network = blank_network(game, architecture, inputs);
    const int reach = network.quantisation.activation_one / 10;
    fill_randomly(network.feature_weights, reach, random);
    fill_randomly(network.feature_biases, reach, random);
    fill_randomly(network.mover_weights, reach, random);
    fill_randomly(network.output_weights, 8, random);
    if (architecture.antisymmetric) {
        const int width = architecture.width;
        for (std::size_t i = 0; i < network.output_weights.size(); ++i) {
            if (i / width % 2 == 0) continue;
            network.output_weights[i] = static_cast<std::int16_t>(-network.output_weights[i - width]);
        }
    }
    for (DenseLayer& layer : network.layers) {
        fill_randomly(layer.biases, 2000, random);
        for (std::size_t i = 0; i < layer.weights.size(); ++i) {
            if (static_cast<int>(i % layer.stride()) >= layer.inputs) continue;
            layer.weights[i] = static_cast<std::int8_t>(random.between(-16, 16));
        }
    }
    return network;
}

Problem check_weights(const Network& network) {
    if (Problem problem = check_quantisation(network)) return problem;
    // The kernels multiply a weight by a clipped activation in 16 bits.
    const int limit = 32767 / network.quantisation.activation_one;
    for (const std::int16_t weight : network.output_weights) {
        if (std::abs(weight) > limit) {
            return Error{"an output weight is " + std::to_string(weight) + ", beyond the limit of " +
                         std::to_string(limit)};
        }
    }
    return network.architecture.antisymmetric ? check_ties(network) : std::nullopt;
}

}  // namespace nihilo
