#include "bootstrap/narration.h"

#include <fmt/format.h>

#include <algorithm>

#include "bootstrap/architecture_step.h"
#include "system/units.h"

namespace nihilo {
namespace {

std::string architecture_remark(const RunSnapshot& run, const Architecture& learner) {
    const std::string own = to_string(learner);
    switch (architecture_step(run, learner)) {
        case ArchitectureStep::none: return "";
        case ArchitectureStep::refusal:
            return fmt::format(". The learner stays {}, so as to lose nothing", own);
        case ArchitectureStep::growth: return fmt::format(". It grows from {}", own);
        case ArchitectureStep::restart:
            return fmt::format(". {} cannot grow into that, so it starts from random weights", own);
    }
    return "";
}

}  // namespace

std::string opening_line(const RunSnapshot& run, const Architecture& learner, int threads) {
    return fmt::format("{} {} in {}: {}, recipe {}, seed {}, {} thread{}",
                       run.log.rounds.empty() ? "Learning" : "Resuming", run.rules.info().title,
                       run.folder.root().string(), to_string(learner), run.log.start.recipe,
                       run.log.start.seed, threads, threads == 1 ? "" : "s");
}

std::string generation_line(const RunLog& log) {
    const GateEntry& gate = log.gates.back();
    const std::optional<double> loss = log.rounds.back().loss;
    const std::int64_t games = gate.tally.wins + gate.tally.draws + gate.tally.losses;
    return fmt::format(
        "generation {:<2} {:>6}  {:>7} positions  loss {}  Elo {:+4.0f} ± {:<3.0f} ({} games, {}% drawn)  {}",
        gate.generation, duration_text(gate.seconds), count_text(static_cast<double>(log.positions())),
        loss ? fmt::format("{:.5f}", *loss) : "unknown", gate.elo, gate.elo_error, games,
        100 * gate.tally.draws / std::max<std::int64_t>(games, 1), gate.summary());
}

std::string step_line(const RunSnapshot& run, const Architecture& learner) {
    const Recipe recipe = recipe_from_log(run.log.start.knobs);
    std::vector<std::string> changes;
    for (const auto& [key, knob] : recipe.steps.at(run.log.stage() - 1).values) {
        if (!is_condition(key)) changes.push_back(key + " = " + to_toml(knob.value));
    }
    const Stage& stage = run.stage();
    const bool planned =
        stage.at_generation > 0 ||
        (stage.at_positions > 0 && run.log.positions() + run.inherited_positions() >= stage.at_positions);
    return fmt::format("{}the recipe's next step: {}{}",
                       planned ? "Taking " : "The gains have stopped. Trying ", fmt::join(changes, ", "),
                       architecture_remark(run, learner));
}

}  // namespace nihilo
