#include "bootstrap/bootstrap.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "bootstrap/architecture_step.h"
#include "bootstrap/gate.h"
#include "bootstrap/pace.h"
#include "report/diagnosis.h"
#include "report/report.h"
#include "system/console.h"
#include "system/errors.h"
#include "system/units.h"

namespace nihilo {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// As shares of the time budget. The last gate runs between the first two.
constexpr double last_round_ends_at = 0.98;
constexpr double last_gate_ends_at = 1.04;
constexpr double too_late_to_begin = 0.95;

std::string generation_line(const Run& run) {
    const GateEntry& gate = run.log.gates.back();
    const std::int64_t games = gate.tally.wins + gate.tally.draws + gate.tally.losses;
    return fmt::format(
        "generation {:<2} {:>6}  {:>7} positions  loss {:.5f}  Elo {:+4.0f} ± {:<3.0f} ({} games, {}% drawn) "
        " {}",
        gate.generation, duration_text(gate.seconds), count_text(static_cast<double>(run.log.positions())),
        run.log.rounds.back().loss, gate.elo, gate.elo_error, games,
        100 * gate.tally.draws / std::max<std::int64_t>(games, 1), gate.summary());
}

std::string architecture_remark(const Run& run) {
    const std::string own = to_string(run.learner->architecture());
    switch (architecture_step(run)) {
        case ArchitectureStep::none: return "";
        case ArchitectureStep::refusal:
            return fmt::format(". The learner stays {}, so as to lose nothing", own);
        case ArchitectureStep::growth: return fmt::format(". It grows from {}", own);
        case ArchitectureStep::restart:
            return fmt::format(". {} cannot grow into that, so it starts from random weights", own);
    }
    return "";
}

std::string step_line(const Run& run) {
    const std::string prefix = fmt::format("step{}.", run.log.stage());
    std::vector<std::string> changes;
    for (const auto& [key, value] : run.log.start.knobs) {
        if (key.starts_with(prefix) && !key.starts_with(prefix + "at_"))
            changes.push_back(key.substr(prefix.size()) + " = " + value);
    }
    const Stage& stage = run.stage();
    const bool planned =
        stage.at_generation > 0 ||
        (stage.at_positions > 0 && run.log.positions() + run.inherited_positions() >= stage.at_positions);
    return fmt::format("{}the recipe's next step: {}{}",
                       planned ? "Taking " : "The gains have stopped. Trying ", fmt::join(changes, ", "),
                       architecture_remark(run));
}

class Loop {
public:
    Loop(Run& run, const BootstrapOptions& options)
        : run_(run),
          budget_(options.seconds.value_or(never)),
          generations_(options.generations.value_or(std::numeric_limits<int>::max())),
          progress_(console_monitor(), std::string(run.rules.info().name),
                    options.seconds ? budget_ : generations_, "", done()) {}

    void run() {
        const RunLog& log = run_.log;
        progress_.say(fmt::format(
            "{} {} in {}: {}, recipe {}, seed {}, {} thread{}", log.rounds.empty() ? "Learning" : "Resuming",
            run_.rules.info().title, run_.folder.root().string(), to_string(run_.learner->architecture()),
            log.start.recipe, log.start.seed, run_.threads, run_.threads == 1 ? "" : "s"));
        while (log.generation() <= generations_) {
            const bool out_of_time =
                last_round_played_ || (!log.rounds.empty() && run_.seconds() >= too_late_to_begin * budget_);
            if (out_of_time && log.ends_with_gate()) return;
            if (out_of_time || should_gate()) {
                gate(out_of_time || log.generation() == generations_);
            } else {
                round();
            }
        }
    }

private:
    /// A generation is stretched to the end of the budget, if the next would be too short to show a gain.
    bool should_gate() const {
        if (!gate_is_due(run_.stage(), run_.log, run_.inherited_positions())) return false;
        const double length = run_.seconds() - (run_.log.gates.empty() ? 0 : run_.log.gates.back().seconds);
        return run_.stage().generation.growth == 0 || budget_ - run_.seconds() > length;
    }

    void round() {
        auto games = static_cast<double>(round_games(run_.stage(), run_.log, run_.inherited_positions()));
        const double time_left = last_round_ends_at * budget_ - run_.seconds();
        double selfplay_share = 0.4;
        if (!run_.log.rounds.empty()) {
            const RoundEntry& last = run_.log.rounds.back();
            const double seconds = std::max(last.selfplay_seconds + last.train_seconds, 1e-3);
            selfplay_share = last.selfplay_seconds / seconds;
            // If no other round would fit after this one, this one takes all the time.
            const double expected = seconds * games / static_cast<double>(last.games);
            if (1.5 * expected > time_left) games *= 2;
        }
        const double last_game_at = budget_ == never ? never : run_.seconds() + time_left * selfplay_share;
        last_round_played_ =
            !play_round(run_, static_cast<std::uint64_t>(games), {last_game_at, budget_}, activity());
        // A first guess at the shares may have been far out, and left time for more.
        if (run_.seconds() < 0.9 * budget_) last_round_played_ = false;
    }

    /// The last gate decides what ships, so on a time budget it may use all the time that is left.
    void gate(bool last) {
        const int stage = run_.log.stage();
        const std::int64_t pairs = gate_pairs(run_.stage(), run_.log) * (last && budget_ != never ? 4 : 1);
        hold_gate(run_, pairs, last_gate_ends_at * budget_, activity());
        progress_.say(generation_line(run_));
        if (run_.log.stage() != stage) progress_.say(step_line(run_));
        if (const std::string stall = diagnose_stall(run_.log); !stall.empty()) progress_.say(stall);
        write_report(run_.folder, run_.log);
    }

    double done() const {
        return budget_ == never ? static_cast<double>(run_.log.gates.size()) : run_.seconds();
    }

    Activity activity() {
        return [this](std::string_view what) { progress_.update(done(), what); };
    }

    Run& run_;
    double budget_;
    int generations_;
    Progress progress_;
    bool last_round_played_ = false;
};

}  // namespace

BootstrapSummary bootstrap(const Rules& rules, const BootstrapOptions& options) {
    Run run(rules, options);
    BootstrapSummary summary;
    try {
        Loop(run, options).run();
    } catch (const Interrupted&) {
        summary.interrupted = true;
    }
    summary.generations = static_cast<int>(run.log.gates.size());
    summary.promoted = static_cast<int>(std::ranges::count_if(run.log.gates, &GateEntry::promoted));
    summary.positions = run.log.positions();
    summary.seconds = run.log.seconds();
    summary.cpu_seconds = run.log.cpu_seconds();
    if (std::filesystem::exists(run.folder.best())) summary.best = run.folder.best();
    return summary;
}

}  // namespace nihilo
