#include "train/quantise.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "system/errors.h"

namespace nihilo {
namespace {

/// The integers of one of the model's feature rows, or null.
template <class AnyNetwork>
auto* integer_row(AnyNetwork& network, int row) {
    const auto start = static_cast<std::size_t>(row) * network.architecture.width;
    if (row < network.inputs) return &network.feature_weights[start];
    if (row == network.inputs) return network.feature_biases.data();
    return network.mover_weights.empty() ? nullptr : network.mover_weights.data();
}

/// Calls `weight(real, integer, layer)` and `bias(real, integer, layer)` for all that follows the
/// accumulators, but for the half of an antisymmetric head that mirrors the other.
template <class AnyModel, class AnyNetwork, class Weight, class Bias>
void pair_up_layers(AnyModel& model, AnyNetwork& network, Weight weight, Bias bias) {
    const bool layered = model.architecture.layered();
    for (std::size_t number = 0; number < model.layers.size(); ++number) {
        auto& layer = model.layers[number];
        for (int row = 0; row < layer.weights.rows; ++row) {
            const int bucket = row / layer.outputs;
            const int output = row % layer.outputs;
            bias(layer.biases.row(bucket)[output],
                 layered ? network.layers[number].biases[row] : network.output_biases[row], number);
            for (int input = 0; input < model.layer_inputs(number); ++input) {
                auto& real = layer.weights.row(row)[model.input_column(number, input)];
                if (layered) {
                    weight(real, network.layers[number].row(bucket, output)[input], number);
                } else {
                    weight(real, network.output_weights[bucket * 2 * model.architecture.width + input],
                           number);
                }
            }
        }
    }
}

/// The runtime's shift rounds down. Half a step more in a hidden layer's bias makes it round to nearest.
int rounding_offset(const Model& model, std::size_t layer) {
    return layer + 1 < model.layers.size() ? 1 << (layer_weight_shift - 1) : 0;
}

}  // namespace

Network quantise(const Model& model) {
    const int width = model.architecture.width;
    Network network = blank_network(model.rules->info().family, model.architecture, model.map.inputs());
    network.quantisation = model.quantisation;

    const auto one = static_cast<float>(model.quantisation.activation_one);
    std::vector<float> merged(width);
    for (int row = 0; row < model.first_shared_row(); ++row) {
        std::int16_t* integers = integer_row(network, row);
        if (integers == nullptr) continue;
        model.merge_row(row, merged);
        for (int unit = 0; unit < width; ++unit) {
            integers[unit] = static_cast<std::int16_t>(std::nearbyint(merged[unit] * one));
        }
    }
    pair_up_layers(
        model, network,
        [&]<class Integer>(float real, Integer& integer, std::size_t layer) {
            const float limit = model.weight_limit(layer);
            integer = static_cast<Integer>(
                std::lround(std::clamp(real, -limit, limit) * model.weight_scale(layer)));
        },
        [&](float real, std::int32_t& integer, std::size_t layer) {
            integer = static_cast<std::int32_t>(std::lround(real * model.bias_scale(layer))) +
                      rounding_offset(model, layer);
        });
    if (model.architecture.antisymmetric) {
        for (auto mover = network.output_weights.begin(); mover != network.output_weights.end();
             mover += 2 * width) {
            std::transform(mover, mover + width, mover + width,
                           [](std::int16_t weight) { return static_cast<std::int16_t>(-weight); });
        }
    }
    return network;
}

Model dequantise(const Rules& rules, const Network& network) {
    if (network.game != rules.info().family) {
        throw InputError(fmt::format("the network is for {}, not {}", network.game, rules.info().name));
    }
    Model model(rules, network.architecture);
    if (network.inputs != model.map.inputs()) {
        throw InputError(fmt::format("the network has {} inputs, and its features need {}", network.inputs,
                                     model.map.inputs()));
    }
    const Quantisation& theirs = network.quantisation;
    const Quantisation usual = std::exchange(model.quantisation, theirs);

    for (int row = 0; row < model.first_shared_row(); ++row) {
        const std::int16_t* integers = integer_row(network, row);
        for (int unit = 0; integers != nullptr && unit < network.architecture.width; ++unit) {
            model.features.row(row)[unit] =
                static_cast<float>(integers[unit]) / static_cast<float>(theirs.activation_one);
        }
    }
    model.factorise();
    pair_up_layers(
        model, network,
        [&](float& real, int integer, std::size_t layer) {
            real = static_cast<float>(integer) / model.weight_scale(layer);
        },
        [&](float& real, std::int64_t integer, std::size_t layer) {
            real = static_cast<float>(integer - rounding_offset(model, layer)) / model.bias_scale(layer);
        });
    // The 16-bit passes count on the usual scales, whichever another tool chose.
    model.quantisation.activation_one = usual.activation_one;
    model.quantisation.weight_one = usual.weight_one;
    return model;
}

}  // namespace nihilo
