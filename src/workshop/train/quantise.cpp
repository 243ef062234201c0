#include "train/quantise.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "data/game_list.h"
#include "system/errors.h"
#include "train/heads.h"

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

}  // namespace

Network quantise(const Model& model) {
    const int width = model.architecture.width;
    Network network = blank_network(model.rules->info().label(), model.architecture, model.map.inputs());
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
    model.head->quantise(model, network.head);
    return network;
}

Model dequantise(const Rules& rules, const Network& network) {
    if (!suits(network.label(), rules))
        throw InputError("the network is for " + this_and_not_that(network.label(), rules));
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
    model.head->dequantise(network.head, model);
    // The 16-bit passes count on the usual scales, whichever another tool chose.
    model.quantisation.activation_one = usual.activation_one;
    model.quantisation.weight_one = usual.weight_one;
    return model;
}

}  // namespace nihilo
