// The shape of a network, and its one spelling: features, layer sizes, then options, as in
// `psqhm-128`, `halfkav2hm8-128-out8`, `halfkp-256-32-32`, `psq-256-16-32-pair` or `psq-128-anti-stm`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/features.h"
#include "core/result.h"

namespace nihilo {

inline constexpr int width_step = 16;
inline constexpr int max_width = 2048;
inline constexpr int max_hidden_size = 64;
inline constexpr int max_hidden_layers = 2;
inline constexpr int max_output_buckets = 16;
inline constexpr int max_king_buckets = 32;

struct Architecture {
    FeatureSet features;
    int width = 0;               ///< The units of one perspective's accumulator.
    int head = 0;                ///< Its type's place in the list in heads.h.
    std::vector<int> hidden;     ///< The sizes of the head's hidden layers.
    int output_buckets = 1;      ///< `outN`: the head exists N times, and the number of pieces picks one.
    bool antisymmetric = false;  ///< `anti`: the score is g(mover's perspective) - g(other perspective).
    bool mover_input = false;    ///< `stm`: one more input, active in the mover's perspective only.

    bool operator==(const Architecture&) const = default;
};

Result<Architecture> parse_architecture(std::string_view text);
std::string to_string(const Architecture& architecture);

}  // namespace nihilo
