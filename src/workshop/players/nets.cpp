#include "players/nets.h"

#include "data/network_io.h"
#include "nnue/network_file.h"
#include "system/errors.h"

namespace nihilo {
namespace {

Evaluation random_evaluation(const Rules& rules) {
    const Architecture architecture = require(parse_architecture("psq-256"));
    const int inputs = require(rules.feature_map(architecture.features)).inputs();
    return require(
        evaluation_by(random_network(rules.info().label(), architecture, inputs, Random(0)), rules));
}

Evaluation default_evaluation(const Rules& rules) {
    for (const ByteSpan bytes : built_in_networks()) {
        if (!suits(network_game(bytes), rules)) continue;
        return require(evaluation_by(require(load_network(bytes), "the built-in network"), rules));
    }
    return {.kind = Evaluation::Kind::classical};
}

}  // namespace

Evaluation find_evaluation(const std::string& net, const Rules& rules, Foreign foreign) {
    if (net.empty()) throw InputError("NET is empty: give a file, random, material, classical or default");
    if (net == "material") return {.kind = Evaluation::Kind::material};
    if (net == "classical") return {.kind = Evaluation::Kind::classical};
    if (net == "random") return random_evaluation(rules);
    if (net == "default") return default_evaluation(rules);
    return require(evaluation_by(read_network(net), rules, foreign), net);
}

}  // namespace nihilo
