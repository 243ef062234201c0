#include "search/evaluation.h"

#include "core/text.h"

namespace nihilo {

Result<Evaluation> evaluation_by(Network network, const Rules& rules, Foreign foreign) {
    const std::string game(rules.info().name);
    if (foreign == Foreign::refuse && !suits(network.label(), rules)) {
        return Error{"the network is for " + name_of_other(network.label(), rules) + ", and cannot play " +
                     quote(game)};
    }
    Result<FeatureMap> map = rules.feature_map(network.architecture.features);
    if (!map) return map.error();
    if (map->inputs() != network.inputs) {
        return Error{"the network for " + quote(network.game) + " has " + std::to_string(network.inputs) +
                     " inputs, and " + quote(game) + " needs " + std::to_string(map->inputs())};
    }
    const Kernels& kernels = fastest_kernels(network.architecture.width);
    return Evaluation{Evaluation::Kind::network, std::make_shared<const Network>(std::move(network)),
                      std::make_shared<const FeatureMap>(std::move(*map)), &kernels};
}

}  // namespace nihilo
