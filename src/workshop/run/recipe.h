// A recipe: a value for every knob of a run, and the steps that change some of them as it goes. It is built
// in layers: the defaults of the knobs' tables, recipes/default.toml, the game's own recipe, the one that is
// asked for, and each `--set`. run/stage.h turns it into typed settings.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "games/rules.h"
#include "run/knobs.h"

namespace nihilo {

struct Recipe {
    std::string name;
    Knobs knobs;
    /// Each holds only what it changes, and perhaps the conditions for taking it.
    std::vector<Knobs> steps;

    /// The knobs after so many steps. The last step's conditions are among them.
    Knobs after_steps(std::size_t count) const;
    /// Complete, so that it means the same whatever the defaults become.
    std::string to_toml() const;
    /// Every value as TOML, by key. A step's keys begin "step1.", "step2." and so on.
    std::map<std::string, std::string> flattened() const;
};

/// `name` is a built-in recipe or a file, and "default" is the game's own. Overrides read "key=value".
/// A knob that is set takes the place of what inherited steps say about it. Faults are InputErrors.
/// `earlier`, if not empty, is a flattened recipe that takes the place of the built-in ones.
Recipe load_recipe(const Rules& rules, const std::string& name,
                   const std::vector<std::string>& overrides = {},
                   const std::map<std::string, std::string>& earlier = {});

/// The inverse of `Recipe::flattened`, for a run's log. The name is left empty.
Recipe recipe_from_log(std::map<std::string, std::string> flattened);

/// Changes whenever a default or a built-in recipe does.
std::uint32_t built_in_checksum();

/// The text of each file in recipes/, by name.
const std::map<std::string, std::string_view>& built_in_recipes();

/// The whole recipe as a file, from what `flattened` gave.
std::string recipe_text(const std::map<std::string, std::string>& flattened);

}  // namespace nihilo
