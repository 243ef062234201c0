#include "bootstrap/round.h"

#include <fmt/core.h>

#include <cmath>

#include "bootstrap/architecture_step.h"
#include "bootstrap/long_fit.h"
#include "bootstrap/pace.h"
#include "data/games_file.h"
#include "players/engine_player.h"
#include "selfplay/selfplay.h"
#include "system/errors.h"

namespace nihilo {
namespace {

/// About a minute of training.
constexpr std::uint64_t samples_between_checkpoints = 100'000'000;

/// A hand-written start plays the first generation only. A learner that went on imitating it would stay
/// behind.
Evaluation round_player(const Run& run) {
    const bool seeding =
        run.log.generation() == 1 && run.ancestry.origin == Origin::classical && run.ancestry.parent == 0;
    if (run.stage().selfplay.player == SelfPlayer::champion || seeding) return run.champion();
    return require(evaluation_by(run.learner->network(), run.rules));
}

bool random_champion_plays(const Run& run) {
    return run.stage().selfplay.player == SelfPlayer::champion && run.champion_is_random();
}

SelfplaySettings selfplay_settings(const Run& run, const RoundEntry& round) {
    const Stage& stage = run.stage();
    SelfplaySettings settings{.openings = {stage.selfplay.random_plies},
                              .adjudication = adjudication_of(stage),
                              .play_out_one_in = stage.adjudication.play_out_one_in,
                              .max_plies = stage.selfplay.max_plies};
    settings.budget =
        stage.selfplay.depth > 0 ? MoveBudget{.depth = stage.selfplay.depth} : MoveBudget::soft(round.nodes);
    const bool early = run.from_random() && round.round < stage.adjudication.from_round;
    if (early || random_champion_plays(run)) settings.adjudication = {};
    return settings;
}

/// Adds a file to the round, if it is there and whole. A cluster, or a run that was stopped, may have made
/// it.
bool adopt_games(const Run& run, const std::string& name, RoundEntry& round) {
    RoundEntry with = round;
    try {
        const std::unique_ptr<DataFile> file = open_games(run.folder.data(name));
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
    with.files.push_back(name);
    round = with;
    return true;
}

RoundEntry next_round(const Run& run) {
    return {.round = static_cast<int>(run.log.rounds.size()) + 1,
            .generation = run.log.generation(),
            .nodes = run.stage().selfplay.depth > 0
                         ? 0
                         : selfplay_nodes(run.stage(), run.log, run.inherited_positions())};
}

/// Writes the job's file. `go_on` is asked after each game.
void play_to_file(const Run& run, const Job& job, const std::function<bool()>& go_on) {
    const RoundEntry round = next_round(run);
    const SelfplaySettings settings = selfplay_settings(run, round);
    GamesWriter writer(job.result(run.folder), run.rules, run.ancestry.origin);
    play_against_itself(run.rules, engine_players(run.rules, round_player(run), settings.budget), settings,
                        {run.random(Stream::games, round.round), job.first, job.count}, run.threads,
                        [&](const GameRecord& record, const SelfplayTally& /*so_far*/) {
                            writer.add(record);
                            return go_on();
                        });
    writer.finish();
}

bool play_games(const Run& run, RoundEntry& round, std::uint64_t games, double last_game_at,
                const Activity& activity) {
    const std::string doing = fmt::format("round {}: self-play", round.round);
    const auto in_time = [&] {
        activity(doing);
        return run.seconds() < last_game_at;
    };
    const std::vector<Job> tasks =
        split_job({Job::Work::games, round.round - 1, 0, games}, run.stage().selfplay.games_per_job);
    if (run.on_cluster) run_on_cluster(run, tasks, last_game_at, in_time);
    for (const Job& task : tasks) {
        const std::string name = task.result(run.folder).filename();
        if (adopt_games(run, name, round) || (round.games > 0 && !in_time())) continue;
        play_to_file(run, task, in_time);
        if (!adopt_games(run, name, round)) throw std::runtime_error(name + " cannot be read back");
    }
    return in_time();
}

struct OutOfTime {};

void train_round(Run& run, RoundEntry& round, double last_batch_at, const Activity& activity) {
    const TrainingWindow window(run);
    round.samples =
        1 + static_cast<std::uint64_t>(run.stage().round.reuse * static_cast<double>(round.positions));
    const std::uint64_t parts = 1 + round.samples / samples_between_checkpoints;
    const LongFit job{window.data,
                      round_settings(run),
                      round.samples / parts,
                      static_cast<int>(parts),
                      run.random(Stream::training, round.round),
                      run.folder.unfinished_training()};
    const std::string doing = fmt::format("round {}: training", round.round);
    try {
        round.loss = fit_in_parts(run.rules, *run.learner, job, [&](std::uint64_t done) {
                         activity(doing);
                         if (run.seconds() < last_batch_at) return;
                         round.samples = done;
                         throw OutOfTime{};
                     }).loss;
    } catch (const OutOfTime&) {
        TrainSettings on_all_games = job.settings;
        on_all_games.validation_share = 0.5;
        const double loss = run.learner->validation_loss(window.data, on_all_games, 10'000);
        round.loss = std::isnan(loss) ? 0 : loss;
    }
}

}  // namespace

TrainSettings round_settings(const Run& run) {
    TrainSettings settings = run.stage().train;
    settings.threads = run.threads;
    const bool first_from_random = run.from_random() && run.log.rounds.size() == 1;
    if (first_from_random || random_champion_plays(run)) settings.target = TargetKind::outcome;
    return settings;
}

void play_games_job(Run& run, const Job& job) {
    run.reload_learner();
    play_to_file(run, job, [] { return true; });
}

bool play_round(Run& run, std::uint64_t games, Deadlines deadlines, const Activity& activity) {
    RoundEntry round = next_round(run);
    const Stopwatch stopwatch;
    const bool whole = play_games(run, round, games, deadlines.last_game, activity);
    round.selfplay_seconds = stopwatch.seconds();

    take_architecture_step(run, round.round);
    RoundEntry& entry = run.log.rounds.emplace_back(round);
    try {
        train_round(run, entry, deadlines.last_batch, activity);
        write_file(run.folder.trainer(entry.round), run.learner->save());
    } catch (...) {
        run.log.rounds.pop_back();
        throw;
    }
    entry.train_seconds = stopwatch.seconds() - entry.selfplay_seconds;
    entry.seconds = run.seconds();
    entry.cpu_seconds = run.cpu_seconds();
    run.commit();
    std::filesystem::remove(run.folder.unfinished_training());
    return whole;
}

}  // namespace nihilo
