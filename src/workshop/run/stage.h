// A recipe's knobs, checked and typed. A stage is the knobs as they stand after some of the recipe's steps.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "games/rules.h"
#include "nnue/network.h"
#include "players/outside_engine.h"
#include "run/recipe.h"
#include "selfplay/game.h"
#include "train/settings.h"

namespace nihilo {

enum class SelfPlayer : std::uint8_t { learner, champion };
enum class Overlap : std::uint8_t { automatic, off, on };

/// Has a struct for each section of run/knobs.inc, so the knob gate.min_pairs is `stage.gate.min_pairs`.
/// Counts of positions are already multiplied by `run.scale`.
struct Stage {
#define SECTION(Name) struct Name {
#define KNOB(section, Type, name, initial, ...) Type name = initial;
#define END_SECTION(name) \
    }                     \
    name;  // NOLINT(bugprone-macro-parentheses)
#include "run/knobs.inc"
#undef SECTION
#undef KNOB
#undef END_SECTION
    TrainSettings train;

    Architecture architecture;  ///< `network.arch`, parsed.
    /// `search.tuning` and `search.shallow_tuning`, parsed. Null where empty.
    std::shared_ptr<const SearchParameters> search_parameters, shallow_search_parameters;
    std::optional<OutsideEngine> engine;  ///< `run.player`, parsed.
    std::uint64_t at_positions = 0;       ///< When to move on to this stage. 0 is no such condition.
    int at_generation = 0;
    std::uint64_t from_positions = 0;  ///< Whatever else holds, not before this.

    /// Whether a run has played the positions at which it moves on to this stage.
    bool is_due_after(std::uint64_t positions) const {
        return at_positions > 0 && positions >= at_positions && positions >= from_positions;
    }
    /// The numbers for a search of about so many nodes. Null for the game's own.
    std::shared_ptr<const SearchParameters> parameters_for(std::int64_t nodes) const;
};

/// The loop's knobs, and then training's.
std::vector<KnobRow> knob_rows(Stage& stage);

Knobs default_knobs();

/// One more than the recipe has steps. So a fault in a late step is found before the run begins.
std::vector<Stage> stages_of(const Recipe& recipe, const Rules& rules);

/// With the map of `network.king_buckets`, if that has one.
Architecture with_recipe_buckets(const Architecture& architecture, const Knobs& knobs, const Rules& rules);

TrainSettings train_settings(const Knobs& knobs);
Adjudication adjudication_of(const Stage& stage);

/// Takes the starting network's scale, so that its scores keep their meaning, unless the user has set one.
void inherit_score_scale(Knobs& knobs, const Network& start);

/// For a run's start. An outside engine is built for one architecture, which is then that network's too.
void inherit_from_start(Knobs& knobs, const Network& start);

/// Gives an older run's flattened recipe the knobs that it lacks, at values that change nothing.
void add_newer_knobs(std::map<std::string, std::string>& flattened);

/// Each way in which `now` would give other results than `before`, in words. "20k" and 20000 are the same.
std::vector<std::string> changes_between(const Recipe& before, const Recipe& now);

/// The recipe as a file, with each knob's help and range above it.
std::string explained_recipe(const Recipe& recipe);

}  // namespace nihilo
