// A quantised network: its shape, where it came from, and its integer weights.
//
// It has two parts. The feature transformer makes one accumulator for each side's perspective: the biases
// plus the row of each active input. The head turns the two accumulators into a score.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/aligned.h"
#include "core/game_label.h"
#include "core/random.h"
#include "nnue/architecture.h"
#include "nnue/heads.h"

namespace nihilo {

/// What knowledge went in, from least to most. A mix counts as its highest part.
enum class Origin : std::uint8_t { zero, classical, imported };
std::string_view to_string(Origin origin);

struct Lineage {
    Origin origin = Origin::zero;
    std::uint32_t parent = 0;  ///< The `fingerprint` of the network that training began from, or 0.
    std::uint32_t generation = 0;
    std::uint64_t positions = 0;         ///< Distinct ones, with those of its ancestors.
    std::uint64_t cpu_milliseconds = 0;  ///< With those of its ancestors.
    std::string recipe;

    bool operator==(const Lineage&) const = default;
};

struct Network {
    std::string game;        ///< A game family.
    std::string definition;  ///< Its rules, unless they are written in C++.
    Architecture architecture;
    Quantisation quantisation;
    Lineage lineage;
    int inputs = 0;

    // The feature transformer:
    AlignedVector<std::int16_t> feature_weights;  ///< By input, then unit.
    AlignedVector<std::int16_t> feature_biases;
    AlignedVector<std::int16_t> mover_weights;  ///< With `stm` only.

    Head head{std::in_place_index<0>, Architecture{}};

    GameLabel label() const { return {game, definition}; }
    bool operator==(const Network&) const = default;
};

/// A network of the right sizes with every weight zero, and the usual quantisation for its head.
Network blank_network(GameLabel game, const Architecture& architecture, int inputs);

/// Small random weights throughout.
Network random_network(GameLabel game, const Architecture& architecture, int inputs, Random random);

/// Checks what the kernels rely on to agree with each other, and an antisymmetric head's ties.
Problem check_weights(const Network& network);

}  // namespace nihilo
