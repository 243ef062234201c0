#include "bootstrap/run_players.h"

#include "players/engine_player.h"
#include "system/errors.h"

namespace nihilo {

PlayerFactory run_players(const RunSnapshot& run, const Evaluation& evaluation, const MoveBudget& typical,
                          const WorkContext& context) {
    const StopToken stop = context.monitor.stop;
    const std::optional<OutsideEngine>& engine = run.stage().engine;
    if (!engine) return engine_players(run.rules, evaluation, typical, stop, context.pool.get());
    if (!run.log.start.engine || !evaluation.network)
        throw InputError(run.folder.log().string() + ": it does not say how the engine gets its networks");
    return players_with(run.rules, *engine, *run.log.start.engine, *evaluation.network, run.folder.exported(),
                        stop);
}

std::optional<Handover> meet_engine(const Rules& rules, Recipe& recipe, StopToken stop) {
    const std::optional<OutsideEngine> engine = stages_of(recipe, rules).front().engine;
    if (!engine) return std::nullopt;
    Handover handover = plan_handover(rules, *engine, stop);
    Knob& scale = recipe.knobs.values.at("network.score_scale");
    if (const int usual = usual_score_scale(rules, handover); usual != 0 && scale.is_built_in())
        scale = {static_cast<double>(usual), "the engine's format", SetBy::run};
    return handover;
}

void try_engine(const RunSnapshot& run, const Architecture& learner, StopToken stop) try {
    if (!run.stage().engine) return;
    std::vector shapes{learner};
    for (const Stage& stage : std::span(run.stages).subspan(run.log.stage())) {
        if (to_string(stage.architecture) != to_string(shapes.back())) shapes.push_back(stage.architecture);
    }
    for (const Architecture& shape : shapes)
        try_handover(run.rules, *run.stage().engine, *run.log.start.engine, shape, run.folder.exported(),
                     stop);
} catch (const InputError&) {
    run.folder.remove_exported();
    throw;
}

}  // namespace nihilo
