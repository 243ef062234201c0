#include "bootstrap/round_training.h"

#include <fmt/core.h>

#include <cmath>

#include "bootstrap/architecture_step.h"
#include "bootstrap/long_fit.h"
#include "bootstrap/pace.h"

namespace nihilo {
namespace {

/// About a minute of training.
constexpr std::uint64_t samples_between_checkpoints = 100'000'000;

/// How the log's last round is trained. A random network's scores are noise, so its games teach by result.
TrainSettings round_settings(const RunSnapshot& run, int threads) {
    TrainSettings settings = run.stage().train;
    settings.cores = threads;
    const bool first_from_random = run.from_random() && run.log.rounds.size() == 1;
    if (first_from_random || run.random_champion_plays()) settings.target = TargetKind::outcome;
    return settings;
}

struct OutOfTime {
    std::uint64_t samples;
};

void fit_window(const RunSnapshot& run, Trainer& learner, RoundEntry& round, const RoundPlan& plan,
                const WorkContext& context) {
    const TrainingWindow window(run, &learner);  // Before a restart can make the learner forget.
    const bool restarted = take_architecture_step(run, round.round, learner) == ArchitectureStep::restart;
    // A starting network knows more than a few new games can teach it again. At the full rate it would trade
    // the one for the other, so it takes shorter steps, and fewer.
    const double fill = window_fill(run.stage(), run.log, run.inherited_positions());
    TrainSettings settings = round_settings(run, context.threads);
    if (round.refit) {
        round.samples = plan.refit_samples;
    } else if (restarted) {  // It plays the next round, and the whole window is new to it.
        round.samples =
            1 + static_cast<std::uint64_t>(run.stage().round.reuse * static_cast<double>(window.positions()));
    } else {
        settings.rate = std::max(settings.rate * run.stage().round.rate_share * fill, 1e-9);
        const double reuse = run.stage().round.reuse * std::sqrt(fill);
        round.samples =
            1 + static_cast<std::uint64_t>(reuse * static_cast<double>(run.log.last_usual_round().positions));
    }
    const std::uint64_t parts = 1 + round.samples / samples_between_checkpoints;
    const LongFit job{.data = window.data,
                      .settings = settings,
                      .samples_per_part = round.samples / parts,
                      .parts = static_cast<int>(parts),
                      .random = run.random(Stream::training, round.round),
                      .checkpoint = run.folder.unfinished_training(),
                      .monitor = context.monitor};
    const std::string doing = fmt::format("generation {}: training", round.generation);
    try {
        round.loss = fit_in_parts(run.rules, learner, job, [&](std::uint64_t done) {
                         context.show_activity(doing);
                         if (context.clock.seconds() >= plan.last_batch) throw OutOfTime{done};
                     }).loss;
    } catch (const OutOfTime& stopped) {
        // The fit's own loss is lost with it, so one is measured on a sample of the games.
        settings.validation_share = 0.5;
        const double loss = learner.validation_loss(window.data, settings, 10'000, context.monitor.stop);
        if (std::isfinite(loss)) round.loss = loss;
        round.samples = stopped.samples;
    }
}

}  // namespace

void train_learner(const RunSnapshot& run, Trainer& learner, RoundEntry& round, const RoundPlan& plan,
                   const WorkContext& context) {
    const double began = context.clock.seconds();
    const CpuUse cpu_before = cpu_use();
    try {
        fit_window(run, learner, round, plan, context);
    } catch (const NoPositions& error) {
        // In a trivial game the search sees the end from everywhere. Elsewhere the recipe is at fault.
        if (run.log.start.rules.empty()) throw;
        const bool is_news = round.round == 1 || run.log.rounds[round.round - 2].samples > 0;
        if (is_news && !run.log.start.solution) {
            context.monitor.say(fmt::format("Round {}: {}. Until that changes, nothing is learned.",
                                            round.round, error.what()));
        }
        round.samples = 0;
    } catch (const Diverged& error) {
        context.monitor.say(fmt::format("Round {}: {}. The learner returns to {}.", round.round, error.what(),
                                        round.refit ? "its weights from before the refit" : "the champion"));
        learner = run.trainer_after(round.refit ? round.round - 1 : run.log.champion_round());
        round.samples = 0;
        round.diverged = true;
    }
    round.train_seconds = context.clock.seconds() - began;
    round.train_cpu = cpu_use().since(cpu_before);
}

double held_out_loss(const RunSnapshot& run, Trainer& learner, const WorkContext& context) {
    constexpr std::uint64_t enough_positions = 50'000;
    const TrainingWindow window(run, &learner);
    if (window.data.empty()) return 0;
    const double loss = learner.validation_loss(window.data, round_settings(run, context.threads),
                                                enough_positions, context.monitor.stop);
    return std::isnan(loss) ? 0 : loss;
}

}  // namespace nihilo
