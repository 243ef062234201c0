// How a search scores positions: by a network, by the game's hand-written evaluation, or by material.
#pragma once

#include <memory>

#include "games/rules.h"
#include "nnue/kernels.h"
#include "nnue/network.h"

namespace nihilo {

/// Cheap to copy, and safe to share between threads.
struct Evaluation {
    enum class Kind : std::uint8_t { material, classical, network };

    Kind kind = Kind::classical;
    // For a network only:
    std::shared_ptr<const Network> network;
    std::shared_ptr<const FeatureMap> map;
    const Kernels* kernels = nullptr;

    Origin origin() const { return network ? network->lineage.origin : Origin::classical; }
};

/// Whether a network may play a game that it was not trained for, if the inputs happen to fit.
enum class Foreign : std::uint8_t { refuse, allow };

/// Checks that the network suits the game, and picks the fastest kernels for it.
Result<Evaluation> evaluation_by(Network network, const Rules& rules, Foreign foreign = Foreign::refuse);

}  // namespace nihilo
