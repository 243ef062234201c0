// The games and networks that the build exports as headers, and that the tests then compare those with.
#pragma once

#include "connect_four/connect_four.h"
#include "games/rules_of.h"
#include "nnue/network.h"
#include "support/boards.h"
#include "system/errors.h"

namespace nihilo {

/// A game whose features no header can work out: each side's third disc turns its perspective, and the
/// empty squares choose the output bucket.
struct Turned : ConnectFour {
    static constexpr GameInfo info{.name = "turned"};

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): that is how a game replaces a default.
    Result<FeatureMap> feature_map(const FeatureSet& set) const {
        Result<FeatureMap> map = ConnectFour::feature_map(set);
        if (map) map->perspectives = {{{{.table = 0}, {.table = 1}}, {{.table = 1}, {.table = 0}}}};
        return map;
    }
    KingSquares king_squares(const Position& position) const {
        const int discs = ConnectFour::piece_count(position);
        return {discs >= 5, discs >= 6};
    }
    int piece_count(const Position& position) const {
        return files * ranks - ConnectFour::piece_count(position);
    }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)
};

inline const Rules& exported_game(std::string_view name) {
    static constexpr RulesOf<Turned> turned{Turned{}};
    return name == Turned::info.name ? turned : game_named(name);
}

/// Its scores spread widely, so that a wrong row or bucket shows.
inline Network exported_network(const Rules& rules, std::string_view shape) {
    const Architecture architecture = require(parse_architecture(shape));
    const int inputs = require(rules.feature_map(architecture.features)).inputs();
    Network network = random_network(rules.info().label(), architecture, inputs, Random(11));
    Random random(12);
    fill_randomly(network.feature_biases, 200, random);
    if (auto* head = std::get_if<ScreluHead>(&network.head)) {
        if (!head->antisymmetric) fill_randomly(head->biases, 3000, random);
        network.quantisation.score_scale = 2500;
        if (architecture.output_buckets == 4) network.quantisation.activation_one = 181;
    } else if (std::holds_alternative<PairwiseHead>(network.head)) {
        network.quantisation.score_scale = 5000;
    } else {
        network.quantisation.output_divisor = 3;
        for (DenseLayer& layer : std::get<LayeredHead>(network.head).layers) {
            for (std::int8_t& weight : layer.weights) weight = static_cast<std::int8_t>(3 * weight);
        }
    }
    return network;
}

}  // namespace nihilo
