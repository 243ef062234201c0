#include "run/stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "data/king_buckets.h"
#include "players/tuning.h"
#include "search/limits.h"

namespace nihilo {
namespace knob {

/// A king bucket map, which `with_king_buckets` checks against the game and the architecture.
struct Buckets {
    static std::vector<int> read(const KnobValue& value) {
        const auto* list = std::get_if<std::vector<double>>(&value);
        if (list == nullptr) throw InputError(fmt::format("{} is not {}", to_toml(value), range()));
        std::vector<int> buckets;
        for (const double bucket : *list)
            buckets.push_back(static_cast<int>(Count(0, max_king_buckets - 1).read(bucket)));
        return buckets;
    }
    static KnobValue write(const std::vector<int>& buckets) {
        return std::vector<double>(buckets.begin(), buckets.end());
    }
    static std::string range() { return "a list of numbers from 0 to 31"; }
};

}  // namespace knob

namespace {

constexpr std::int64_t most_positions = 1'000'000'000'000;
constexpr std::int64_t most_nodes = 1'000'000'000;

/// The keys that only a step has.
std::vector<KnobRow> condition_rows(Stage& stage) {
    return {
        knob_row("at_positions", stage.at_positions, knob::Count(1, most_positions), Affects::results, ""),
        knob_row("at_generation", stage.at_generation, knob::Count(2, 1'000'000), Affects::results, ""),
        knob_row("from_positions", stage.from_positions, knob::Count(1, most_positions), Affects::results,
                 "")};
}

/// Those of the knobs and conditions that `knobs` has values for.
std::vector<KnobRow> rows_for(const Knobs& knobs, Stage& stage) {
    std::vector<KnobRow> rows = knob_rows(stage);
    std::ranges::move(condition_rows(stage), std::back_inserter(rows));
    std::erase_if(rows, [&](const KnobRow& row) { return !knobs.has(row.key); });
    return rows;
}

Architecture architecture_of(const Stage& stage, const Knobs& knobs, const Rules& rules) {
    Result<Architecture> architecture = parse_architecture(stage.network.arch);
    if (!architecture) knobs.refuse("network.arch", architecture.error().message);
    architecture = with_recipe_buckets(*architecture, knobs, rules);
    const Result<FeatureMap> map = rules.feature_map(architecture->features);
    if (!map) knobs.refuse("network.arch", map.error().message);
    return *architecture;
}

void refuse_contradictions(const Stage& stage, const Knobs& knobs) {
    const auto require_order = [&](const std::string& key, auto low, const std::string& high_key, auto high) {
        if (low > high)
            knobs.refuse(key, fmt::format("{} is more than {}, which is {}", low, high_key, high));
    };
    require_order("gate.min_elo", stage.gate.min_elo, "gate.max_elo", stage.gate.max_elo);
    require_order("gate.min_imbalance", stage.gate.min_imbalance, "gate.max_imbalance",
                  stage.gate.max_imbalance);
    if (stage.train.first_ply >= stage.selfplay.max_plies) {
        knobs.refuse("train.first_ply",
                     fmt::format("games end at selfplay.max_plies = {}, so no position would be kept",
                                 stage.selfplay.max_plies));
    }
}

std::shared_ptr<const SearchParameters> search_parameters_of(const std::string& key, const Knobs& knobs,
                                                             const Rules& rules) {
    std::string lines = knobs.read(key, knob::Text());
    if (lines.empty()) return nullptr;
    std::ranges::replace(lines, ',', '\n');
    try {
        return std::make_shared<const SearchParameters>(
            parse_tuning(lines, "the list").parameters_for(rules));
    } catch (const InputError& error) {
        knobs.refuse(key, error.what());
    }
}

std::optional<OutsideEngine> engine_of(const Stage& stage, const Knobs& knobs, const Rules& rules) try {
    if (stage.run.player.empty()) return std::nullopt;
    if (!describes_outside_engine(stage.run.player))
        throw InputError("it must be an engine, as cmd=PROGRAM,...");
    if (stage.search_parameters)
        throw InputError("an outside engine has its own search, so search.tuning is of no use");
    return parse_outside_engine(stage.run.player, rules.info().protocol);
} catch (const InputError& error) {
    knobs.refuse("run.player", error.what());
}

Stage stage_of(const Knobs& knobs, const Rules& rules) {
    const auto* player = std::get_if<std::string>(&knobs.values.at("selfplay.player").value);
    if (player && describes_outside_engine(*player))
        knobs.refuse("selfplay.player",
                     "this chooses a network; give an engine as run.player, or with --player");
    Stage stage;
    knobs.fill(rows_for(knobs, stage));
    refuse_contradictions(stage, knobs);
    stage.architecture = architecture_of(stage, knobs, rules);
    stage.search_parameters = search_parameters_of("search.tuning", knobs, rules);
    stage.shallow_search_parameters = search_parameters_of("search.shallow_tuning", knobs, rules);
    stage.engine = engine_of(stage, knobs, rules);
    for (std::uint64_t* positions :
         {&stage.round.positions, &stage.generation.positions, &stage.at_positions, &stage.from_positions})
        *positions = static_cast<std::uint64_t>(std::ceil(static_cast<double>(*positions) * stage.run.scale));
    return stage;
}

/// The values that affect results, each in its one plain spelling, by the keys of `Recipe::flattened`.
std::map<std::string, KnobValue> values_that_matter(const Recipe& recipe) {
    std::map<std::string, KnobValue> values;
    const auto add = [&](const std::string& prefix, const Knobs& knobs) {
        Stage stage;
        const std::vector<KnobRow> rows = rows_for(knobs, stage);
        knobs.fill(rows);
        for (const KnobRow& row : rows) {
            if (row.affects != Affects::nothing) values[prefix + row.key] = row.get();
        }
    };
    add("", recipe.knobs);
    for (std::size_t i = 0; i < recipe.steps.size(); ++i) add(fmt::format("step{}.", i + 1), recipe.steps[i]);
    return values;
}

}  // namespace

std::vector<KnobRow> knob_rows(Stage& stage) {
    std::vector<KnobRow> rows{
#define SECTION(Name)
#define KNOB(section, Type, name, initial, values, affects, ...) \
    knob_row(#section "." #name, stage.section.name, knob::values, Affects::affects, __VA_ARGS__),
#define END_SECTION(name)
#include "run/knobs.inc"
#undef SECTION
#undef KNOB
#undef END_SECTION
    };
    std::ranges::move(knob_rows(stage.train), std::back_inserter(rows));
    return rows;
}

Knobs default_knobs() {
    Stage defaults;
    Knobs knobs;
    for (const KnobRow& row : knob_rows(defaults))
        knobs.values[row.key] = {row.get(), "the default", SetBy::program};
    return knobs;
}

std::vector<Stage> stages_of(const Recipe& recipe, const Rules& rules) {
    std::vector<Stage> stages;
    for (std::size_t steps = 0; steps <= recipe.steps.size(); ++steps)
        stages.push_back(stage_of(recipe.after_steps(steps), rules));
    return stages;
}

Architecture with_recipe_buckets(const Architecture& architecture, const Knobs& knobs, const Rules& rules) {
    const std::string key = "network.king_buckets";
    const Result<Architecture> mapped =
        with_king_buckets(architecture, knobs.read(key, knob::Buckets()), rules);
    if (!mapped) knobs.refuse(key, mapped.error().message);
    return *mapped;
}

TrainSettings train_settings(const Knobs& knobs) {
    TrainSettings settings;
    knobs.fill(knob_rows(settings));
    return settings;
}

Adjudication adjudication_of(const Stage& stage) {
    const auto& knobs = stage.adjudication;
    return {knobs.win_plies, knobs.win_score, knobs.draw_plies, knobs.draw_score, knobs.draw_from_ply};
}

void inherit_score_scale(Knobs& knobs, const Network& start) {
    Knob& scale = knobs.values.at("network.score_scale");
    if (scale.is_built_in())
        scale = {static_cast<double>(start.quantisation.score_scale), "the starting network", SetBy::run};
}

void inherit_from_start(Knobs& knobs, const Network& start) {
    inherit_score_scale(knobs, start);
    Knob& arch = knobs.values.at("network.arch");
    if (arch.is_built_in() && !knobs.read("run.player", knob::Text()).empty())
        arch = {to_string(start.architecture), "the starting network", SetBy::run};
}

std::shared_ptr<const SearchParameters> Stage::parameters_for(std::int64_t nodes) const {
    constexpr std::int64_t most_shallow_nodes = 400;
    const bool shallow = nodes <= most_shallow_nodes && !search_parameters;
    return shallow ? shallow_search_parameters : search_parameters;
}

void add_newer_knobs(std::map<std::string, std::string>& flattened) {
    Stage defaults;
    for (const KnobRow& row : knob_rows(defaults))
        flattened.emplace(row.key, to_toml(row.in_older_runs.value_or(row.get())));
}

std::vector<std::string> changes_between(const Recipe& before, const Recipe& now) {
    const std::map<std::string, KnobValue> old_values = values_that_matter(before);
    const std::map<std::string, KnobValue> new_values = values_that_matter(now);
    std::vector<std::string> changes;
    for (const auto& [key, old_value] : old_values) {
        const auto found = new_values.find(key);
        if (found != new_values.end() && found->second == old_value) continue;
        changes.push_back(fmt::format("{} was {} and is now {}", key, to_toml(old_value),
                                      found == new_values.end() ? "gone" : to_toml(found->second)));
    }
    for (const auto& [key, value] : new_values) {
        if (!old_values.contains(key)) changes.push_back(key + " is new");
    }
    return changes;
}

std::string explained_recipe(const Recipe& recipe) {
    Stage stage;
    std::vector<std::string> order;
    std::map<std::string, std::string> sections;
    for (const KnobRow& row : knob_rows(stage)) {
        const std::size_t dot = row.key.find('.');
        const std::string section = row.key.substr(0, dot);
        if (!sections.contains(section)) order.push_back(section);
        const std::string line =
            row.key.substr(dot + 1) + " = " + to_toml(recipe.knobs.values.at(row.key).value);
        sections[section] += fmt::format("# {}\n{:<31} # {}\n", row.help, line, row.range);
    }
    std::string text = recipe.steps.empty() ? "step = []\n\n" : "";
    for (const std::string& section : order) text += fmt::format("[{}]\n{}\n", section, sections[section]);
    for (const Knobs& step : recipe.steps) {
        text += "[[step]]\n";
        for (const auto& [key, knob] : step.values)
            text += fmt::format("{} = {}\n", key, to_toml(knob.value));
        text += "\n";
    }
    text.pop_back();
    return text;
}

}  // namespace nihilo
