// Engines and networks for the tests of the C interface.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "nihilo.h"
#include "nnue/network_file.h"
#include "support/boards.h"

namespace nihilo {

using EnginePointer = std::unique_ptr<nihilo_engine, decltype(&nihilo_destroy)>;

inline EnginePointer engine_for(const std::string& game, std::size_t table_bytes = 0) {
    nihilo_engine* engine = nullptr;
    const nihilo_status status = nihilo_create(game.c_str(), table_bytes, &engine);
    if (status != NIHILO_OK) throw std::runtime_error(nihilo_status_text(status));
    return {engine, nihilo_destroy};
}

inline std::vector<std::string> c_game_names() {
    std::vector<std::string> names;
    for (int i = 0; nihilo_game_at(i); ++i) names.emplace_back(nihilo_game_at(i)->name);
    return names;
}

/// The file of a network with seeded random weights.
inline Bytes random_network_file(const Rules& rules, std::string_view architecture_text,
                                 std::uint64_t seed = 0) {
    const Result<Architecture> architecture = parse_architecture(architecture_text);
    if (!architecture) throw std::runtime_error(architecture.error().message);
    const Result<FeatureMap> map = rules.feature_map(architecture->features);
    if (!map) throw std::runtime_error(map.error().message);
    return save_network(random_network(rules.info().label(), *architecture, map->inputs(), Random(seed)));
}

inline Bytes random_network_file(std::string_view game, std::string_view architecture_text) {
    return random_network_file(game_named(game), architecture_text);
}

inline int evaluate(nihilo_engine* engine) {
    int score = 0;
    if (nihilo_evaluate(engine, &score) != NIHILO_OK) throw std::runtime_error(nihilo_last_error(engine));
    return score;
}

inline nihilo_status play_text(nihilo_engine* engine, const char* text) {
    nihilo_move move = 0;
    const nihilo_status status = nihilo_parse_move(engine, text, &move);
    return status == NIHILO_OK ? nihilo_play(engine, move) : status;
}

}  // namespace nihilo
