// How the learner comes to have the architecture that its recipe asks for.
#pragma once

#include "bootstrap/snapshot.h"

namespace nihilo {

enum class ArchitectureStep : std::uint8_t {
    none,     ///< It has it already.
    refusal,  ///< It keeps its own, which is richer in some way, or merely differs from the run's first.
    growth,   ///< It keeps its scores.
    restart,  ///< It begins again from random weights, on the existing games.
    wait,     ///< It keeps its own for now, since a restart would lose what the starting network knows.
};

ArchitectureStep architecture_step(const RunSnapshot& run, const Architecture& own);
/// Returns the step that it took.
ArchitectureStep take_architecture_step(const RunSnapshot& run, int round, Trainer& learner);

/// The stage that a starting network has reached: of the last architecture that it is as large as, the last
/// stage whose count of positions it has had.
int starting_stage(const Rules& rules, std::span<const Stage> stages, const Architecture& start,
                   std::uint64_t positions);

}  // namespace nihilo
