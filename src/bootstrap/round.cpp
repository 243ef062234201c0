#include "bootstrap/round.h"

#include <fmt/core.h>

#include "bootstrap/long_fit.h"
#include "bootstrap/pace.h"
#include "data/games_file.h"
#include "players/engine_player.h"
#include "system/errors.h"

namespace nihilo {
namespace {

/// About a minute of training.
constexpr std::uint64_t samples_between_checkpoints = 100'000'000;

/// Until it passes a gate, a new learner knows less than whatever the run began from.
Evaluation round_player(const Run& run) {
    const bool unproven =
        !run.log.champion() && run.ancestry.origin == Origin::classical && run.ancestry.parent == 0;
    if (run.stage().champion_plays || unproven) return run.champion();
    return require(evaluation_by(run.learner->network(), run.rules));
}

SelfplaySettings selfplay_settings(const Run& run, const RoundEntry& round) {
    const Stage& stage = run.stage();
    SelfplaySettings settings = stage.selfplay;
    settings.budget = stage.depth > 0 ? MoveBudget{.depth = stage.depth} : MoveBudget::soft(round.nodes);
    const bool random_champion = stage.champion_plays && !run.log.champion();
    if (run.from_random() && (round.round < stage.adjudicate_from_round || random_champion))
        settings.adjudication = {};
    return settings;
}

/// Adds a file to the round, if it is there and whole. A run that was stopped may have left it.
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

bool play_games(const Run& run, RoundEntry& round, std::uint64_t games, double last_game_at,
                const Activity& activity) {
    const SelfplaySettings settings = selfplay_settings(run, round);
    const Evaluation player = round_player(run);
    const PlayerFactory players = engine_players(run.rules, player, settings.budget);
    const std::string doing = fmt::format("round {}: self-play", round.round);
    for (std::uint64_t first = 0; first < games; first += run.stage().games_per_job) {
        const GameRange range{run.random(Stream::games, round.round), first,
                              std::min(run.stage().games_per_job, games - first)};
        const std::string name = RunFolder::data_name(round.round, range.first, range.count);
        if (adopt_games(run, name, round)) continue;

        GamesWriter writer(run.folder.data(name), run.rules, run.ancestry.origin);
        const SelfplayTally tally =
            play_against_itself(run.rules, players, settings, range, run.threads,
                                [&](const GameRecord& record, const SelfplayTally& /*so_far*/) {
                                    writer.add(record);
                                    activity(doing);
                                    return run.seconds() < last_game_at;
                                });
        writer.finish();
        round.files.push_back(name);
        round.games += tally.games;
        round.positions += tally.positions;
        round.draws += tally.draws;
        if (run.seconds() >= last_game_at) return false;
    }
    return true;
}

/// Growth keeps what was learned. Where it cannot, a step of the recipe starts a new network, but a
/// starting network that merely differs from the recipe's stays as it is.
void fit_architecture(Run& run, int round) {
    const Architecture& wanted = run.stage().architecture;
    if (to_string(wanted) == to_string(run.learner->architecture())) return;
    try {
        run.learner->grow(wanted, run.random(Stream::growth, round));
    } catch (const InputError&) {
        const bool asked_for = wanted != run.stages[run.log.start.stage].architecture;
        if (asked_for && wanted.width >= run.learner->architecture().width) {
            run.learner = Trainer(run.rules, wanted, run.random(Stream::growth, round));
        }
    }
}

void train_round(Run& run, RoundEntry& round, const Activity& activity) {
    const TrainingWindow window(run);
    round.samples = 1 + static_cast<std::uint64_t>(run.stage().reuse * static_cast<double>(round.positions));
    const std::uint64_t parts = 1 + round.samples / samples_between_checkpoints;
    const LongFit job{window.data,
                      round_settings(run),
                      round.samples / parts,
                      static_cast<int>(parts),
                      run.random(Stream::training, round.round),
                      run.folder.unfinished_training()};
    const std::string doing = fmt::format("round {}: training", round.round);
    round.loss =
        fit_in_parts(run.rules, *run.learner, job, [&](std::uint64_t /*done*/) { activity(doing); }).loss;
}

}  // namespace

TrainSettings round_settings(const Run& run) {
    TrainSettings settings = run.stage().train;
    settings.threads = run.threads;
    const bool random_player =
        run.log.rounds.size() == 1 || (run.stage().champion_plays && !run.log.champion());
    if (run.from_random() && random_player) settings.target = TargetKind::outcome;
    return settings;
}

bool play_round(Run& run, std::uint64_t games, double last_game_at, const Activity& activity) {
    RoundEntry round;
    round.round = static_cast<int>(run.log.rounds.size()) + 1;
    round.generation = run.log.generation();
    round.nodes = run.stage().depth > 0 ? 0 : selfplay_nodes(run.stage(), run.log, run.inherited_positions());
    const Stopwatch stopwatch;
    const bool whole = play_games(run, round, games, last_game_at, activity);
    round.selfplay_seconds = stopwatch.seconds();

    fit_architecture(run, round.round);
    RoundEntry& entry = run.log.rounds.emplace_back(round);
    try {
        train_round(run, entry, activity);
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
