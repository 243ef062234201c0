// A tuning: values for some of the search's numbers, in place of a game's own. `nihilo tune` writes one as a
// TOML file, with a line `name = value` for each number and perhaps `game = "chess"`.
#pragma once

#include <map>
#include <string>

#include "games/rules.h"
#include "games/search_parameters.h"
#include "system/files.h"

namespace nihilo {

struct Tuning {
    std::string game;  ///< The family that it is for. Empty for any.
    std::map<std::string, int> values;
    std::string rules;  ///< Those of `game`, if it is from a rules file. Without them the name must do.

    /// The game's own numbers, with these in their place. An InputError if it is for another game.
    SearchParameters parameters_for(const Rules& played) const;
};

/// An InputError that lists like names, if there is no such number.
const ParameterInfo& parameter_named(std::string_view name);

/// Faults are InputErrors that name `source` and the line.
Tuning parse_tuning(std::string_view text, const std::string& source);
Tuning read_tuning(const Path& path);

/// Every number, in the order of their declarations.
std::string tuning_text(const Rules& rules, const SearchParameters& parameters);

}  // namespace nihilo
