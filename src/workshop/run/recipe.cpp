#include "run/recipe.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/bytes.h"
#include "core/text.h"
#include "players/tuning.h"
#include "run/derived_recipe.h"
#include "run/stage.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

/// What one file says.
struct Layer {
    Knobs knobs;
    std::optional<std::vector<Knobs>> steps;
};

constexpr std::size_t most_recipe_bytes = 128 << 10;
constexpr std::ptrdiff_t most_dots = 2000;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

/// The name alone counts most, so that a key under the wrong heading finds its own.
std::string nearest_key(const std::string& key, const std::vector<std::string>& known) {
    const auto name = [](const std::string& dotted) { return dotted.substr(dotted.rfind('.') + 1); };
    return *std::ranges::min_element(known, {}, [&](const std::string& candidate) {
        return 4 * edit_distance(name(key), name(candidate)) + edit_distance(key, candidate);
    });
}

void check_keys(const Knobs& given, const Knobs& defaults, bool in_step) {
    std::vector<std::string> known;
    known.reserve(defaults.values.size());
    for (const auto& [key, knob] : defaults.values) known.push_back(key);
    if (in_step) known.insert(known.end(), {"at_positions", "at_generation", "from_positions"});
    for (const auto& [key, knob] : given.values) {
        if (std::ranges::count(known, key) == 0) {
            throw InputError(fmt::format("{}: unknown key {}; did you mean {}?", knob.source, quote(key),
                                         nearest_key(key.substr(0, 100), known)));
        }
        if (in_step && key.starts_with("run.")) given.refuse(key, "a step cannot change this");
    }
}

KnobValue value_of(const toml::node& node, const std::string& key, const std::string& source) {
    if (node.is_boolean()) return *node.value<bool>();
    if (node.is_string()) return *node.value<std::string>();
    if (const auto number = node.value<double>()) return *number;
    const toml::array* array = node.as_array();
    if (array == nullptr || !std::all_of(array->begin(), array->end(), [](const toml::node& item) {
            return item.value<double>().has_value();
        })) {
        throw InputError(
            fmt::format("{}: {}: expected a number, text, true, false or a list of numbers", source, key));
    }
    std::vector<double> numbers;
    for (const toml::node& item : *array) numbers.push_back(*item.value<double>());
    return numbers;
}

void collect(const toml::table& table, const std::string& prefix, const std::string& file, SetBy set_by,
             Knobs& knobs) {
    for (const auto& [name, node] : table) {
        const std::string key = prefix + std::string(name.str());
        if (const toml::table* inner = node.as_table()) {
            collect(*inner, key + ".", file, set_by, knobs);
        } else {
            const std::string source = fmt::format("{}: line {}", file, node.source().begin.line);
            knobs.values[key] = {value_of(node, key, source), source, set_by};
        }
    }
}

/// The parser recurses once for each dot in a key, without a limit of its own.
toml::table parse_toml(std::string_view text, const std::string& file) {
    if (std::ranges::count(text, '.') > most_dots)
        throw InputError(fmt::format("{}: a recipe may have at most {} dots", file, most_dots));
    return toml::parse(text);
}

Layer parse_layer(std::string_view text, const std::string& file, SetBy set_by) {
    toml::table table;
    try {
        table = parse_toml(text, file);
    } catch (const toml::parse_error& error) {
        throw InputError(
            fmt::format("{}: line {}: {}", file, error.source().begin.line, error.description()));
    }
    Layer layer;
    if (const toml::node* steps = table.get("step")) {
        const toml::array* array = steps->as_array();
        if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
            throw InputError(
                fmt::format("{}: line {}: each step begins with [[step]]", file, steps->source().begin.line));
        }
        layer.steps.emplace();
        for (const toml::node& step : *array)
            collect(*step.as_table(), "", file, set_by, layer.steps->emplace_back());
        table.erase("step");
    }
    collect(table, "", file, set_by, layer.knobs);
    return layer;
}

Layer built_in_layer(const std::string& name) {
    return parse_layer(built_in_recipes().at(name), "the recipe " + name, SetBy::program);
}

Layer override_layer(const std::string& assignment) {
    const std::size_t sign = assignment.find('=');
    if (sign == std::string::npos) throw InputError("--set " + quote(assignment) + ": expected KEY=VALUE");
    const std::string key(trim(assignment.substr(0, sign)));
    const std::string value(trim(assignment.substr(sign + 1)));
    Layer layer;
    try {
        layer.knobs.set(key, value_of(*parse_toml("value = " + value, "--set").get("value"), key, "--set"),
                        "--set");
    } catch (const toml::parse_error&) {
        layer.knobs.set(key, value, "--set");  // Text needs no quotes on the command line.
    }
    return layer;
}

void drop_idle_steps(Recipe& recipe) {
    std::erase_if(recipe.steps, [](const Knobs& step) {
        return std::ranges::all_of(step.values, [](const auto& entry) { return is_condition(entry.first); });
    });
}

void apply(const Layer& layer, Recipe& recipe) {
    check_keys(layer.knobs, recipe.knobs, false);
    for (const auto& [key, knob] : layer.knobs.values) {
        recipe.knobs.values[key] = knob;
        for (Knobs& step : recipe.steps) step.values.erase(key);
    }
    drop_idle_steps(recipe);
    if (!layer.steps) return;
    for (const Knobs& step : *layer.steps) check_keys(step, recipe.knobs, true);
    recipe.steps = *layer.steps;
    std::erase_if(recipe.steps, [](const Knobs& step) { return step.values.empty(); });
}

std::string built_in_names() {
    std::vector<std::string> names;
    for (const auto& [name, text] : built_in_recipes()) names.push_back(name);
    return fmt::format("{}", fmt::join(names, ", "));
}

/// An outside engine is built for one architecture. And it takes nodes as a hard limit, which must let it
/// finish its first ply. What the user has set stays.
void suit_to_outside_engine(Recipe& recipe) {
    constexpr std::int64_t least_nodes = 500;
    if (recipe.knobs.read("run.player", knob::Text()).empty()) return;
    for (Knobs& step : recipe.steps) {
        if (step.has("network.arch") && step.values.at("network.arch").is_built_in())
            step.values.erase("network.arch");
    }
    drop_idle_steps(recipe);
    const auto raise_nodes = [&](Knobs& knobs) {
        const std::string key = "selfplay.nodes";
        if (knobs.has(key) && knobs.values.at(key).is_built_in() &&
            knobs.read(key, knob::Count(1, 1'000'000'000)) < least_nodes)
            knobs.values.at(key).value = knob::Count::write(least_nodes);
    };
    raise_nodes(recipe.knobs);
    std::ranges::for_each(recipe.steps, raise_nodes);
}

/// Puts a tuning file's values in place of its name, so that a run's saved recipe needs no other file.
void take_in_tuning_file(Knobs& knobs, const std::string& key) {
    const std::string name = knobs.has(key) ? knobs.read(key, knob::Text()) : "";
    std::error_code absent;
    const bool is_list =
        name.find('=') != std::string::npos && !std::filesystem::is_regular_file(name, absent);
    if (name.empty() || is_list) return;
    try {
        const Tuning tuning = read_tuning(name);
        std::string list = fmt::format("game = '{}'", tuning.game);
        for (const auto& [number, value] : tuning.values) list += fmt::format(", {} = {}", number, value);
        knobs.values[key].value = list;
    } catch (const InputError& error) {
        knobs.refuse(key, error.what());
    }
}

/// Applies the file's base, and returns the rest.
Layer open_file(const Path& path, Recipe& recipe) {
    if (!path.has_extension() && !std::filesystem::exists(path)) {
        throw InputError(fmt::format("the recipe {} is not a file, nor one of {}", quote(path.string()),
                                     built_in_names()));
    }
    if (InputFile(path).size() > most_recipe_bytes)
        throw InputError(
            fmt::format("{}: a recipe may have at most {} KB", path.string(), most_recipe_bytes >> 10));
    Layer layer = parse_layer(read_text(path), path.string(), SetBy::user);
    if (layer.knobs.has("base")) {
        const std::string base = layer.knobs.read("base", knob::Text());
        if (!built_in_recipes().contains(base))
            layer.knobs.refuse("base", "it must be one of " + built_in_names());
        if (base != "default") apply(built_in_layer(base), recipe);
        layer.knobs.values.erase("base");
    }
    recipe.name = path.stem().string();
    return layer;
}

/// Only a game that is written in C++ finds a recipe by its name, which anyone may give to a section.
void apply_games_own(const Rules& rules, Recipe& recipe) {
    const GameInfo& game = rules.info();
    const auto apply_if_built_in = [&](std::string_view name) {
        if (built_in_recipes().contains(std::string(name))) apply(built_in_layer(std::string(name)), recipe);
    };
    apply_if_built_in("default");
    apply_if_built_in(game.recipe);
    if (game.definition.empty()) {
        apply_if_built_in(game.family);
        apply_if_built_in(game.name);
    } else {
        if (has_drops(rules)) apply_if_built_in("drops");
        suit_to_rules(recipe, rules);
    }
}

}  // namespace

Recipe load_recipe(const Rules& rules, const std::string& name, const std::vector<std::string>& overrides,
                   const std::map<std::string, std::string>& earlier) {
    Recipe recipe{name, default_knobs(), {}};
    apply_games_own(rules, recipe);
    Layer file;
    if (!built_in_recipes().contains(name)) {
        file = open_file(name, recipe);
    } else if (name != "default") {
        apply(built_in_layer(name), recipe);
    }
    if (!earlier.empty()) {
        Recipe logged = recipe_from_log(earlier);
        recipe.knobs = std::move(logged.knobs);
        recipe.steps = std::move(logged.steps);
    }
    apply(file, recipe);
    for (const std::string& assignment : overrides) apply(override_layer(assignment), recipe);
    suit_to_outside_engine(recipe);
    for (const char* key : {"search.tuning", "search.shallow_tuning"}) {
        take_in_tuning_file(recipe.knobs, key);
        for (Knobs& step : recipe.steps) take_in_tuning_file(step, key);
    }
    return recipe;
}

Recipe recipe_from_log(std::map<std::string, std::string> flattened) {
    add_newer_knobs(flattened);
    Recipe recipe{"", default_knobs(), {}};
    apply(parse_layer(recipe_text(flattened), "the run's log", SetBy::run), recipe);
    return recipe;
}

std::uint32_t built_in_checksum() {
    std::string all = Recipe{"", default_knobs(), {}}.to_toml();
    for (const auto& [name, text] : built_in_recipes()) all += text;
    return checksum(Bytes(all.begin(), all.end()));
}

Knobs Recipe::after_steps(std::size_t count) const {
    Knobs result = knobs;
    for (std::size_t i = 0; i < count; ++i) {
        std::erase_if(result.values, [](const auto& entry) { return is_condition(entry.first); });
        for (const auto& [key, knob] : steps[i].values) result.values[key] = knob;
    }
    return result;
}

std::string recipe_text(const std::map<std::string, std::string>& flattened) {
    std::string text;
    std::string heading;
    std::map<std::int64_t, std::string> steps;
    for (const auto& [key, value] : flattened) {
        const std::string table = key.substr(0, key.find('.'));
        const std::string line = fmt::format("{} = {}\n", key.substr(key.find('.') + 1), value);
        if (table.starts_with("step")) {
            steps[parse_integer(table.substr(4)).value_or(0)] += line;
            continue;
        }
        if (std::exchange(heading, table) != table)
            text += fmt::format("{}[{}]\n", text.empty() ? "" : "\n", table);
        text += line;
    }
    for (const auto& [number, lines] : steps) text += "\n[[step]]\n" + lines;
    return steps.empty() ? "step = []\n\n" + text : text;
}

std::string Recipe::to_toml() const {
    return recipe_text(flattened());
}

std::map<std::string, std::string> Recipe::flattened() const {
    std::map<std::string, std::string> flat;
    for (const auto& [key, knob] : knobs.values) flat[key] = nihilo::to_toml(knob.value);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        for (const auto& [key, knob] : steps[i].values)
            flat[fmt::format("step{}.{}", i + 1, key)] = nihilo::to_toml(knob.value);
    }
    return flat;
}

}  // namespace nihilo
