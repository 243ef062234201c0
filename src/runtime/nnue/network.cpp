#include "nnue/network.h"

#include <array>

namespace nihilo {

std::string_view to_string(Origin origin) {
    return std::array{"zero", "classical", "imported"}[static_cast<int>(origin)];
}

Network blank_network(GameLabel game, const Architecture& architecture, int inputs) {
    const HeadType& type = head_types[architecture.head];
    Network network{.game = std::string(game.name),
                    .definition = std::string(game.definition),
                    .architecture = architecture,
                    .quantisation = type.usual_scales,
                    .inputs = inputs,
                    .head = type.blank(architecture)};
    network.feature_weights.resize(static_cast<std::size_t>(inputs) * architecture.width);
    network.feature_biases.resize(architecture.width);
    if (architecture.mover_input) network.mover_weights.resize(architecture.width);
    return network;
}

Network random_network(GameLabel game, const Architecture& architecture, int inputs, Random random) {
    Network network = blank_network(game, architecture, inputs);
    const int reach = network.quantisation.activation_one / 10;
    fill_randomly(network.feature_weights, reach, random);
    fill_randomly(network.feature_biases, reach, random);
    fill_randomly(network.mover_weights, reach, random);
    std::visit([&](auto& head) { head.randomise(random); }, network.head);
    return network;
}

Problem check_weights(const Network& network) {
    const Quantisation& scales = network.quantisation;
    for (const int scale :
         {scales.activation_one, scales.weight_one, scales.score_scale, scales.output_divisor}) {
        if (scale < 1 || scale > 32767) return Error{"a quantisation scale is outside 1 to 32767"};
    }
    return std::visit([&](const auto& head) { return head.check(scales); }, network.head);
}

}  // namespace nihilo
