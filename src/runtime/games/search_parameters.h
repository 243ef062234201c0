// The search's tunable numbers. A game supplies a set that suits it, and each engine holds a copy of its own.
// search_parameters.inc declares them, and both the struct and the table by name are made from that list.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/score.h"

namespace nihilo {

/// A depth in fractions of a ply, so that several small reasons to reduce can add up to one.
using Reduction = int;
inline constexpr Reduction one_ply = 1024;

struct SearchParameters {
#define NIHILO_PARAMETER(type, name, initial, least, most, step) type name{initial};
#define NIHILO_CLOCK_PARAMETER NIHILO_PARAMETER
#include "games/search_parameters.inc"
#undef NIHILO_CLOCK_PARAMETER
#undef NIHILO_PARAMETER

    bool operator==(const SearchParameters&) const = default;
};

/// For a search whose score is to be compared with a static one.
constexpr SearchParameters without_fading(SearchParameters parameters) {
    parameters.fading_per_ply = 0;
    return parameters;
}

/// One of the numbers, for those who choose it by name.
struct ParameterInfo {
    std::string_view name;
    int least = 0;
    int most = 0;
    int step = 0;
    bool needs_clock = false;
    int (*get)(const SearchParameters&) = nullptr;
    /// The value must be from `least` to `most`.
    void (*set)(SearchParameters&, int value) = nullptr;
};

std::span<const ParameterInfo> all_search_parameters();

}  // namespace nihilo
