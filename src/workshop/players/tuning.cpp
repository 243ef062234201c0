#include "players/tuning.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "core/text.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

void take_value(std::string_view key, const toml::node& value, Tuning& tuning) {
    if (key == "game" || key == "rules") {
        if (!value.is_string())
            throw InputError(key == "game" ? "game must be a name in quotes"
                                           : "rules must be a text in quotes");
        (key == "game" ? tuning.game : tuning.rules) = value.as_string()->get();
        return;
    }
    const ParameterInfo& parameter = parameter_named(key);
    const std::optional<int> number = value.is_number() ? value.value<int>() : std::nullopt;
    if (!number || *number < parameter.least || *number > parameter.most) {
        throw InputError(
            fmt::format("{} must be a whole number from {} to {}", key, parameter.least, parameter.most));
    }
    tuning.values.emplace(key, *number);
}

}  // namespace

SearchParameters Tuning::parameters_for(const Rules& played) const {
    if (!game.empty() && !(rules.empty() ? game == played.info().family : suits({game, rules}, played))) {
        throw InputError(fmt::format("the tuning is for {}, not {}. To use it anyway, delete its line `game`",
                                     name_of_other({game, rules}, played), played.info().name));
    }
    SearchParameters parameters = played.search_parameters();
    for (const auto& [name, value] : values) parameter_named(name).set(parameters, value);
    return parameters;
}

const ParameterInfo& parameter_named(std::string_view name) {
    std::vector<std::string_view> alike;
    for (const ParameterInfo& parameter : all_search_parameters()) {
        if (parameter.name == name) return parameter;
        if (parameter.name.starts_with(name.substr(0, 3))) alike.push_back(parameter.name);
    }
    throw InputError("the search has no number " + quote(name) +
                     (alike.empty() ? "" : fmt::format("; it has {}", fmt::join(alike, ", "))));
}

Tuning parse_tuning(std::string_view text, const std::string& source) {
    toml::table table;
    try {
        table = toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError(
            fmt::format("{}: line {}: {}", source, error.source().begin.line, error.description()));
    }
    Tuning tuning;
    for (const auto& [key, value] : table) {
        try {
            take_value(key.str(), value, tuning);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: line {}: {}", source, key.source().begin.line, error.what()));
        }
    }
    return tuning;
}

Tuning read_tuning(const Path& path) {
    return parse_tuning(read_text(path), path.string());
}

std::string tuning_text(const Rules& rules, const SearchParameters& parameters) {
    std::string text = fmt::format("game = \"{}\"\n", rules.info().family);
    for (const ParameterInfo& parameter : all_search_parameters()) {
        text += fmt::format("{} = {}\n", parameter.name, parameter.get(parameters));
    }
    if (const std::string_view definition = rules.info().definition; !definition.empty()) {
        std::ostringstream quoted;
        quoted << toml::toml_formatter(toml::value<std::string>(definition));
        text += "rules = " + quoted.str() + "\n";
    }
    return text;
}

}  // namespace nihilo
