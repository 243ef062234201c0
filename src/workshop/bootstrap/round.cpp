#include "bootstrap/round.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bootstrap/architecture_step.h"
#include "bootstrap/long_fit.h"
#include "bootstrap/pace.h"
#include "bootstrap/run_cluster.h"
#include "bootstrap/run_players.h"
#include "data/games_file.h"
#include "selfplay/saved_games.h"
#include "system/errors.h"

namespace nihilo {
namespace {

/// About a minute of training.
constexpr std::uint64_t samples_between_checkpoints = 100'000'000;

bool random_champion_plays(const RunSnapshot& run) {
    return run.stage().selfplay.player == SelfPlayer::champion && run.champion_is_random();
}

RoundEntry next_round(const RunSnapshot& run) {
    const bool by_depth = run.stage().selfplay.depth > 0;
    return {.round = static_cast<int>(run.log.rounds.size()) + 1,
            .generation = run.log.generation(),
            .nodes = by_depth ? 0 : selfplay_nodes(run.stage(), run.log, run.inherited_positions())};
}

SelfplaySettings selfplay_settings(const RunSnapshot& run, const RoundEntry& round, StopToken stop) {
    const Stage& stage = run.stage();
    const bool early = run.from_random() && round.round < stage.adjudication.from_round;
    MoveBudget budget =
        stage.selfplay.depth > 0 ? MoveBudget{.depth = stage.selfplay.depth} : MoveBudget::soft(round.nodes);
    budget.parameters = stage.search_parameters;
    return {.budget = budget,
            .openings = {.plies = stage.selfplay.random_plies},
            .adjudication = early || random_champion_plays(run) ? Adjudication{} : adjudication_of(stage),
            .play_out_one_in = stage.adjudication.play_out_one_in,
            .max_plies = stage.selfplay.max_plies,
            .book = run.book.get(),
            .book_plies = stage.selfplay.book_random_plies,
            .stop = stop};
}

/// Writes the job's file, after the games that its journal has kept. `go_on` is asked after each game.
void play_to_file(const RunSnapshot& run, const Evaluation& player, const Job& job, int threads,
                  const Monitor& monitor, const std::function<bool()>& go_on) {
    const RoundEntry round = next_round(run);
    const SelfplaySettings settings = selfplay_settings(run, round, monitor.stop);
    Journal journal(job.result(run.folder),
                    {{"seed", std::to_string(run.log.start.seed)},
                     {"round", std::to_string(round.round)},
                     {"stage", std::to_string(run.log.stage())},
                     {"first game", std::to_string(job.first)},
                     {"player", player_name(run, player)},
                     {"nodes", std::to_string(round.nodes)}},
                    Existing::replace, monitor);
    play_and_save(run.rules, run_players(run, player, settings.budget, monitor.stop), settings,
                  {run.random(Stream::games, round.round), job.first, job.count}, threads, journal,
                  [&](const SelfplayTally& /*so_far*/) { return go_on(); });
    publish_games(journal, run.rules, run.origin());
    journal.remove();
}

/// Adds a file to the round, if it is there and whole. A cluster or an earlier process may have made it.
bool adopt_games(const Path& path, RoundEntry& round) {
    RoundEntry with = round;
    try {
        const std::unique_ptr<DataFile> file = open_games(path);
        std::vector<GameRecord> records;
        for (const DataFile::Block& block : file->blocks()) {
            file->read(block, records);
            with.draws += std::ranges::count(records, Outcome::draw, &GameRecord::outcome);
        }
        with.games += file->record_count();
        with.positions += file->position_count();
    } catch (const InputError&) {
        return false;
    }
    with.files.push_back(path.filename().string());
    round = with;
    return true;
}

/// How the log's last round is trained. A random network's scores are noise, so its games teach by result.
TrainSettings round_settings(const RunSnapshot& run, int threads) {
    TrainSettings settings = run.stage().train;
    settings.threads = threads;
    const bool first_from_random = run.from_random() && run.log.rounds.size() == 1;
    if (first_from_random || random_champion_plays(run)) settings.target = TargetKind::outcome;
    return settings;
}

struct OutOfTime {
    std::uint64_t samples;
};

/// Trains on the log's last round, and returns the samples and the loss in its entry.
RoundEntry fit_last_round(const RunSnapshot& run, Trainer& learner, double deadline,
                          const WorkContext& context) {
    RoundEntry round = run.log.rounds.back();
    round.samples =
        1 + static_cast<std::uint64_t>(run.stage().round.reuse * static_cast<double>(round.positions));
    const std::uint64_t parts = 1 + round.samples / samples_between_checkpoints;
    const TrainingWindow window(run);
    const LongFit job{.data = window.data,
                      .settings = round_settings(run, context.threads),
                      .samples_per_part = round.samples / parts,
                      .parts = static_cast<int>(parts),
                      .random = run.random(Stream::training, round.round),
                      .checkpoint = run.folder.unfinished_training(),
                      .monitor = context.monitor};
    const std::string doing = fmt::format("generation {}: training", round.generation);
    try {
        round.loss = fit_in_parts(run.rules, learner, job, [&](std::uint64_t done) {
                         context.show_activity(doing);
                         if (context.clock.seconds() >= deadline) throw OutOfTime{done};
                     }).loss;
    } catch (const OutOfTime& stopped) {
        // The fit's own loss is lost with it, so one is measured on a sample of the games.
        TrainSettings sampling = job.settings;
        sampling.validation_share = 0.5;
        const double loss = learner.validation_loss(window.data, sampling, 10'000, context.monitor.stop);
        if (std::isfinite(loss)) round.loss = loss;
        round.samples = stopped.samples;
    }
    return round;
}

}  // namespace

Evaluation round_player(const RunSnapshot& run, const Trainer& learner) {
    // A hand-written start plays only the first generation. A learner that kept imitating it would stay
    // behind.
    const bool seeding = run.log.generation() == 1 && run.log.start.kind() == StartKind::hand_written;
    if (run.stage().selfplay.player == SelfPlayer::champion || seeding) return run.champion();
    return require(evaluation_by(learner.network(), run.rules));
}

RoundEntry play_round(const RunSnapshot& run, const Evaluation& player, std::uint64_t games, double deadline,
                      const WorkContext& context) {
    const double began = context.clock.seconds();
    RoundEntry round = next_round(run);
    const std::string doing = fmt::format("generation {}: playing", round.generation);
    const auto in_time = [&] {
        context.show_activity(doing);
        return context.clock.seconds() < deadline;
    };
    const std::vector<Job> jobs =
        split_job({Job::Work::games, round.round - 1, 0, games}, run.stage().selfplay.games_per_job);
    if (context.executor == Executor::slurm) run_on_cluster(cluster_for(run, context.monitor), jobs, in_time);
    for (const Job& job : jobs) {
        const Path file = job.result(run.folder);
        if (adopt_games(file, round) || (round.games > 0 && !in_time())) continue;
        play_to_file(run, player, job, context.threads, context.monitor, in_time);
        if (!adopt_games(file, round)) throw std::runtime_error(file.string() + " cannot be read back");
    }
    round.selfplay_seconds = context.clock.seconds() - began;
    return round;
}

RoundEntry train_round(const RunSnapshot& run, RoundEntry round, Trainer& learner, double deadline,
                       const WorkContext& context) {
    const double began = context.clock.seconds();
    take_architecture_step(run, round.round, learner);
    try {
        round = fit_last_round(run.with(round), learner, deadline, context);
    } catch (const Diverged& error) {
        context.monitor.say(
            fmt::format("Round {}: {}. The learner returns to the champion.", round.round, error.what()));
        learner = run.trainer_after(run.log.champion_round());
        round.diverged = true;
    }
    round.seconds = context.clock.seconds();
    round.train_seconds = round.seconds - began;
    round.cpu_seconds = context.clock.cpu_seconds();
    return round;
}

double held_out_loss(const RunSnapshot& run, Trainer& learner, const WorkContext& context) {
    constexpr std::uint64_t enough_positions = 50'000;
    const TrainingWindow window(run);
    if (window.data.empty()) return 0;
    const double loss = learner.validation_loss(window.data, round_settings(run, context.threads),
                                                enough_positions, context.monitor.stop);
    return std::isnan(loss) ? 0 : loss;
}

void play_games_job(const RunSnapshot& run, const Job& job, int threads, const Monitor& monitor) {
    const Evaluation player = round_player(run, run.learner());
    play_to_file(run, player, job, threads, monitor, [] { return true; });
}

}  // namespace nihilo
