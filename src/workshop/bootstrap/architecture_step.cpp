#include "bootstrap/architecture_step.h"

#include "bootstrap/pace.h"
#include "data/king_buckets.h"
#include "system/errors.h"
#include "train/growth.h"

namespace nihilo {
namespace {

/// Whether `a` is at least as wide as `b`, with at least as many buckets of both kinds.
bool is_as_large(const Rules& rules, const Architecture& a, const Architecture& b) {
    const auto buckets = [&](const Architecture& of) {
        return require(rules.feature_map(of.features)).buckets;
    };
    return a.width >= b.width && a.output_buckets >= b.output_buckets && buckets(a) >= buckets(b);
}

}  // namespace

ArchitectureStep architecture_step(const RunSnapshot& run, const Architecture& own) {
    const Architecture& wanted = run.stage().architecture;
    if (describes(wanted, own)) return ArchitectureStep::none;
    if (!is_as_large(run.rules, wanted, own)) return ArchitectureStep::refusal;
    if (can_grow(run.rules, own, wanted)) return ArchitectureStep::growth;
    const bool asked_for = wanted != run.stages[run.log.start.stage].architecture;
    if (!asked_for) return ArchitectureStep::refusal;
    const bool too_soon =
        run.stage().round.ease_in &&
        start_knows_more(run.stage().round.window, run.log, run.inherited_positions(), run.ancestry.origin);
    return too_soon ? ArchitectureStep::wait : ArchitectureStep::restart;
}

ArchitectureStep take_architecture_step(const RunSnapshot& run, int round, Trainer& learner) {
    const ArchitectureStep step = architecture_step(run, learner.architecture());
    const Random random = run.random(Stream::growth, round);
    if (step == ArchitectureStep::growth) learner.grow(run.stage().architecture, random);
    if (step == ArchitectureStep::restart) learner = Trainer(run.rules, run.stage().architecture, random);
    return step;
}

int starting_stage(const Rules& rules, std::span<const Stage> stages, const Architecture& start,
                   std::uint64_t positions) {
    int reached = 0;
    for (int stage = 1; stage < std::ssize(stages); ++stage) {
        const Architecture& next = stages[stage].architecture;
        if (describes(stages[reached].architecture, start)) break;
        if (next != stages[stage - 1].architecture && is_as_large(rules, start, next)) reached = stage;
    }
    for (const Stage& next : stages.subspan(reached + 1)) {
        if (!next.is_due_after(positions) || next.architecture != stages[reached].architecture) break;
        ++reached;
    }
    return reached;
}

}  // namespace nihilo
