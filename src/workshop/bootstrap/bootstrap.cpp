#include "bootstrap/bootstrap.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "bootstrap/gate.h"
#include "bootstrap/narration.h"
#include "bootstrap/open_run.h"
#include "bootstrap/pace.h"
#include "bootstrap/round.h"
#include "bootstrap/round_training.h"
#include "bootstrap/slurm.h"
#include "bootstrap/time_budget.h"
#include "bootstrap/yardsticks.h"
#include "report/diagnosis.h"
#include "report/report.h"
#include "system/errors.h"
#include "system/progress.h"

namespace nihilo {
namespace {

/// One divergence may be bad luck. So many in a row mean that the recipe is at fault.
constexpr int most_diverged_rounds = 3;

class Loop {
public:
    Loop(Run& run, Trainer& learner, const BootstrapOptions& options)
        : run_(run),
          learner_(learner),
          budget_(options.seconds.value_or(never), *run.snapshot()),
          generations_(options.generations.value_or(std::numeric_limits<int>::max())),
          context_{options.threads, options.executor,
                   RunClock(options.clock, run.snapshot()->log.seconds(), run.snapshot()->log.cpu_seconds()),
                   options.monitor, [this](std::string_view what) { progress_.update(done(), what); }},
          progress_(options.monitor, std::string(run.snapshot()->rules.info().name),
                    options.seconds.value_or(generations_), "", done()) {}

    void run() {
        progress_.say(opening_lines(*run_.snapshot(), learner_.architecture(), context_.threads));
        tell_if_trivial(*run_.snapshot());
        learn();
        measure(closing_matches(*run_.snapshot()));
    }

private:
    void learn() {
        const auto as_opened = run_.snapshot();
        for (auto run = as_opened; run->log.generation() <= generations_; run = run_.snapshot()) {
            const double now = context_.clock.seconds();
            const bool out_of_time = budget_.is_spent(*run, now, round_was_cut_);
            if (run->log.has_untested_training() && (out_of_time || should_gate(*run, now))) {
                if (const std::optional<RoundPlan> refit = budget_.plan_refit(*run, now)) {
                    round(*run, *refit);
                    continue;
                }
                gate(*run, out_of_time || run->log.generation() == generations_);
                if (out_of_time) return;
            } else if (out_of_time) {
                if (run == as_opened)
                    progress_.say(
                        out_of_time_line(now, budget_.end(), TimeBudget::least_for_more(*run, now)));
                return;
            } else {
                for (const YardstickEntry& match : measure(matches_on_the_way(*run)))
                    progress_.say(yardstick_line(match));
                run = run_.snapshot();
                round(*run, budget_.plan_round(*run, context_.clock.seconds(), context_.threads));
            }
        }
    }

    /// Where generations lengthen, the last one is stretched to the end of the budget.
    bool should_gate(const RunSnapshot& run, double now) const {
        if (run.log.rounds.back().refit) return true;
        return gate_is_due(run.stage(), run.log, run.inherited_positions()) &&
               (run.stage().generation.growth == 0 || budget_.fits_another_generation(run, now));
    }

    void round(const RunSnapshot& run, const RoundPlan& plan) {
        const RoundEntry round = hold_round(run, learner_, plan, context_);
        if (!round.refit) round_was_cut_ = round.games < plan.games;
        run_.commit(round, learner_);

        if (const int diverged = run_.snapshot()->log.diverged_rounds_in_a_row();
            diverged >= most_diverged_rounds) {
            throw std::runtime_error(
                fmt::format("training has diverged in {} rounds in a row. The champion is safe: go on from "
                            "it in a new folder, "
                            "with a lower train.rate",
                            diverged));
        }
    }

    void gate(const RunSnapshot& run, bool last) {
        const Network candidate =
            run.network_of(learner_, run.log.generation(), context_.clock.cpu_seconds());
        const double validation_loss = held_out_loss(run, learner_, context_);
        GateEntry gate = hold_gate(run, candidate, budget_.plan_gate(run, last), context_);
        gate.validation_loss = validation_loss;
        // A gate that needed no cluster has not met the array that a killed process may have left.
        cancel_abandoned_array(run.folder, context_.monitor);
        run_.commit(gate);

        const auto after = run_.snapshot();
        if (gate.reverted) learner_ = after->learner();
        progress_.say(generation_lines(after->log));
        if (gate.stage != run.log.stage()) progress_.say(step_line(*after, learner_.architecture()));
        tell_if_trivial(*after);
        if (const std::string stall = diagnose_stall(after->log); !stall.empty()) progress_.say(stall);
        write_report(after->folder, after->log);
    }

    void tell_if_trivial(const RunSnapshot& run) {
        const std::optional<Triviality> trivial = triviality_of(run.rules.info(), run.log);
        if (trivial && !std::exchange(told_trivial_, true)) progress_.say(trivial->text);
    }

    /// The matches share the time that is left.
    std::vector<YardstickEntry> measure(const std::vector<YardstickMatch>& matches) {
        std::vector<YardstickEntry> played;
        for (std::size_t i = 0; i < matches.size(); ++i) {
            const double now = context_.clock.seconds();
            const double deadline = now + (budget_.end() - now) / static_cast<double>(matches.size() - i);
            if (const auto entry = play_yardstick(*run_.snapshot(), matches[i], deadline, context_))
                run_.commit(played.emplace_back(*entry));
        }
        return played;
    }

    double done() const {
        return budget_.is_limited() ? context_.clock.seconds()
                                    : static_cast<double>(run_.snapshot()->log.gates.size());
    }

    Run& run_;
    Trainer& learner_;
    TimeBudget budget_;
    int generations_;
    WorkContext context_;
    Progress progress_;
    bool round_was_cut_ = false;
    bool told_trivial_ = false;
};

BootstrapOptions with_a_limit(BootstrapOptions options, const RunLog& log) {
    constexpr double default_seconds = 600;
    constexpr int generations_of_a_solved_game = 3;
    if (options.seconds || options.generations) return options;
    options.seconds = default_seconds;
    if (log.start.solution) options.generations = generations_of_a_solved_game;
    return options;
}

BootstrapSummary summary_of(const RunSnapshot& run, bool interrupted) {
    return {
        .seed = run.log.start.seed,
        .generations = static_cast<int>(run.log.gates.size()),
        .promoted = static_cast<int>(std::ranges::count_if(run.log.gates, &GateEntry::promoted)),
        .positions = run.log.positions(),
        .seconds = run.log.seconds(),
        .cpu_seconds = run.log.cpu_seconds(),
        .best = std::filesystem::exists(run.folder.best()) ? run.folder.best() : Path(),
        .interrupted = interrupted,
        .exported_best = run.log.start.engine ? run.folder.exported_best(run.log.start.engine->file) : Path(),
        .report = run.folder.report(),
        .strength = strength_of(run.rules.info(), run.log),
        .triviality = triviality_of(run.rules.info(), run.log)};
}

}  // namespace

BootstrapSummary bootstrap(const Rules& rules, const BootstrapOptions& options) {
    auto [run, learner] = open_run(rules, options);
    const RunFolder folder(options.folder);
    if (options.executor == Executor::local) cancel_abandoned_array(folder, options.monitor);
    bool interrupted = false;
    try {
        Loop(run, learner, with_a_limit(options, run.snapshot()->log)).run();
        // If there was nothing left to do, the last process may still have died before it had tidied up.
        cancel_abandoned_array(folder, options.monitor);
    } catch (const Interrupted&) {
        interrupted = true;
    } catch (const EngineFailure& failure) {
        throw EngineFailure(
            fmt::format("{}. Every finished game is kept, and the same command resumes", failure.what()));
    }
    if (!interrupted || !std::filesystem::exists(folder.report())) write_report(folder, run.snapshot()->log);
    return summary_of(*run.snapshot(), interrupted);
}

}  // namespace nihilo
