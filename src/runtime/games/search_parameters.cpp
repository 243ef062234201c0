#include "games/search_parameters.h"

#include <array>

namespace nihilo {
namespace {

constexpr int number_in(int value) {
    return value;
}
constexpr int number_in(Score score) {
    return score.value;
}

constexpr std::array parameter_table{
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a member's name.
#define NIHILO_ROW(needs_clock, type, name, initial, least, most, step)            \
    ParameterInfo{#name,                                                           \
                  least,                                                           \
                  most,                                                            \
                  step,                                                            \
                  needs_clock,                                                     \
                  [](const SearchParameters& set) { return number_in(set.name); }, \
                  [](SearchParameters& set, int value) { set.name = type{value}; }},
// NOLINTEND(bugprone-macro-parentheses)
#define NIHILO_PARAMETER(...) NIHILO_ROW(false, __VA_ARGS__)
#define NIHILO_CLOCK_PARAMETER(...) NIHILO_ROW(true, __VA_ARGS__)
#include "games/search_parameters.inc"
#undef NIHILO_CLOCK_PARAMETER
#undef NIHILO_PARAMETER
#undef NIHILO_ROW
};

}  // namespace

std::span<const ParameterInfo> all_search_parameters() {
    return parameter_table;
}

}  // namespace nihilo
