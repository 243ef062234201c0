// Whose search plays a run's games: Nihilo's own, or that of the outside engine which run.player names.
#pragma once

#include "bootstrap/snapshot.h"
#include "bootstrap/work_context.h"

namespace nihilo {

/// For self-play and gates. They may be used until the run's next commit.
PlayerFactory run_players(const RunSnapshot& run, const Evaluation& evaluation, const MoveBudget& typical,
                          const WorkContext& context);

/// Nothing if the recipe names no engine. Otherwise it also gives the recipe the score scale of the engine's
/// format, unless that has been set.
std::optional<Handover> meet_engine(const Rules& rules, Recipe& recipe, StopToken stop);

/// Tries the run's engine, if any, with each architecture that it will be handed. Faults are InputErrors.
void try_engine(const RunSnapshot& run, const Architecture& learner, StopToken stop);

}  // namespace nihilo
