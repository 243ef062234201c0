// What a network, a data file or a run records about its game.
#pragma once

#include <string_view>

namespace nihilo {

struct GameLabel {
    constexpr GameLabel(std::string_view game, std::string_view rules) : name(game), definition(rules) {}
    /// A game that is written in C++ is known by its name alone.
    constexpr GameLabel(const char* game) : name(game) {}

    std::string_view name;
    std::string_view definition;  ///< As GameInfo has it.
};

}  // namespace nihilo
