#include "bootstrap/gate.h"

#include <fmt/core.h>

#include <cmath>

#include "arena/match.h"
#include "bootstrap/pace.h"
#include "data/network_io.h"
#include "players/engine_player.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

constexpr std::uint64_t validation_positions = 50'000;
constexpr double seconds_between_saves = 10;

Contestant contestant(const Rules& rules, const Evaluation& own, const Evaluation& rival,
                      std::int64_t nodes) {
    if (own.network && rival.network) {
        nodes = nodes_at_equal_cost(own.network->architecture, rival.network->architecture, nodes);
    }
    const MoveBudget budget = MoveBudget::soft(nodes);
    return {"", engine_players(rules, own, budget), budget};
}

GateTally unfinished_tally(const Run& run) {
    const int round = static_cast<int>(run.log.rounds.size());
    const Path file = run.folder.unfinished_gate();
    GateTally tally = std::filesystem::exists(file) ? parse_gate_tally(read_text(file)) : GateTally{};
    if (tally.round != round) tally = {.round = round};
    return tally;
}

void record_pair(GateTally& tally, const MatchTally& match, const Sprt& sprt) {
    tally = {tally.round, match.pairs, match.wins, match.draws, match.losses, std::move(tally.llr_path)};
    // Points thin out as the test goes on, so that a long one stays small in the log.
    const auto pairs = static_cast<double>(pair_count(match.pairs));
    if (tally.llr_path.empty() || pairs >= tally.llr_path.back()[0] * 1.08) {
        tally.llr_path.push_back({pairs, std::round(log_likelihood_ratio(match.pairs, sprt) * 100) / 100});
    }
}

/// Plays the saved candidate against the champion, from the pair after `so_far` up to `max_pairs`.
void play_pairs(const Run& run, const MatchTally& so_far, std::int64_t max_pairs,
                const std::optional<Sprt>& sprt, const PairCallback& callback) {
    const Stage& stage = run.stage();
    const std::int64_t nodes = gate_nodes(stage, run.log);
    const Evaluation candidate =
        require(evaluation_by(read_network(run.folder.network(run.log.generation())), run.rules));
    const Evaluation champion = run.champion();
    MatchSettings settings{
        .max_pairs = max_pairs,
        .sprt = sprt,
        .max_plies = stage.gate.max_plies,
        .openings = {stage.gate.random_plies, stage.gate.min_imbalance, stage.gate.max_imbalance},
        .random = run.random(Stream::gate, run.log.generation()),
        .threads = run.threads,
        .so_far = so_far};
    if (!run.champion_is_random()) {  // A random network can judge nothing.
        settings.opening_judge = champion;
        settings.openings.judge_nodes =
            static_cast<int>(std::min<std::int64_t>(nodes, settings.openings.judge_nodes));
        settings.adjudication = adjudication_of(stage);
    }
    play_match(run.rules, contestant(run.rules, candidate, champion, nodes),
               contestant(run.rules, champion, candidate, nodes), settings, callback);
}

/// Counts the cluster's pairs in order, and stops at the very pair where a local gate would.
void play_pairs_on_cluster(const Run& run, MatchTally match, std::int64_t max_pairs, const Sprt& sprt,
                           double last_pair_at, const PairCallback& callback,
                           const std::function<void()>& while_waiting) {
    const Stage::Slurm& slurm = run.stage().slurm;
    const auto undecided = [&] { return judge(match.pairs, sprt) == SprtVerdict::undecided; };
    while (pair_count(match.pairs) < max_pairs && undecided()) {
        const auto first = static_cast<std::uint64_t>(pair_count(match.pairs));
        const Job wave{Job::Work::pairs, static_cast<int>(run.log.rounds.size()), first,
                       std::min(slurm.pairs_per_job * slurm.gate_jobs, max_pairs - first)};
        const std::vector<Job> tasks = split_job(wave, slurm.pairs_per_job);
        run_on_cluster(run, tasks, last_pair_at, while_waiting);
        for (const Job& task : tasks) {
            const Path file = task.result(run.folder);
            if (!std::filesystem::exists(file)) return;  // Time ran out.
            const std::string outcomes = read_text(file);
            if (outcomes.size() != 2 * task.count || outcomes.find_first_not_of("012") != std::string::npos) {
                std::filesystem::remove(file);
                throw std::runtime_error(file.string() +
                                         " was damaged; the same command plays those pairs again");
            }
            for (std::size_t i = 0; i < outcomes.size() && undecided(); i += 2) {
                GamePair pair;
                for (const int game : {0, 1})
                    pair[game].outcome = static_cast<Outcome>(outcomes[i + game] - '0');
                match.add(pair);
                callback(pair, match);
            }
        }
    }
}

GateTally play_gate(const Run& run, const Sprt& sprt, std::int64_t max_pairs, double last_pair_at,
                    const Activity& activity) {
    GateTally tally = unfinished_tally(run);
    const MatchTally so_far{
        .pairs = tally.pairs, .wins = tally.wins, .draws = tally.draws, .losses = tally.losses};
    const std::string doing = fmt::format("generation {}: gate", run.log.generation());
    const auto save = [&] { write_file(run.folder.unfinished_gate(), to_json_text(tally)); };
    Stopwatch since_saved;
    const PairCallback count_pair = [&](const GamePair& /*pair*/, const MatchTally& match) {
        record_pair(tally, match, sprt);
        if (since_saved.seconds() > seconds_between_saves) {
            save();
            since_saved = {};
        }
        activity(doing);
        return run.seconds() < last_pair_at;
    };
    try {
        if (run.on_cluster) {
            play_pairs_on_cluster(run, so_far, max_pairs, sprt, last_pair_at, count_pair,
                                  [&] { activity(doing); });
        } else {
            play_pairs(run, so_far, max_pairs, sprt, count_pair);
        }
    } catch (const Interrupted&) {
        save();
        throw;
    }
    return tally;
}

}  // namespace

void play_pairs_job(const Run& run, const Job& job) {
    // Only the number of earlier pairs matters to the openings.
    const MatchTally skipped{.pairs = {0, 0, static_cast<std::int64_t>(job.first), 0, 0}};
    std::string outcomes;
    play_pairs(run, skipped, static_cast<std::int64_t>(job.first + job.count), std::nullopt,
               [&](const GamePair& pair, const MatchTally& /*match*/) {
                   for (const PlayedGame& game : pair)
                       outcomes += static_cast<char>('0' + static_cast<int>(game.outcome));
                   return true;
               });
    write_file(job.result(run.folder), outcomes);
}

void hold_gate(Run& run, std::int64_t max_pairs, double last_pair_at, const Activity& activity) {
    const Stopwatch stopwatch;
    GateEntry gate;
    gate.generation = run.log.generation();
    gate.stage = run.log.stage();
    gate.arch = to_string(run.learner->architecture());
    const TrainingWindow window(run);
    const double loss = window.data.empty() ? 0
                                            : run.learner->validation_loss(window.data, round_settings(run),
                                                                           validation_positions);
    gate.validation_loss = std::isnan(loss) ? 0 : loss;

    write_network(run.folder.network(gate.generation), run.candidate());

    gate.elo1 = gate_elo(run.stage(), run.log);
    const Sprt sprt{.elo0 = 0, .elo1 = gate.elo1, .model = EloModel::logistic};
    gate.tally = play_gate(run, sprt, max_pairs, last_pair_at, activity);
    const EloEstimate estimate = estimate_elo(gate.tally.pairs);
    const SprtVerdict verdict = judge(gate.tally.pairs, sprt);
    gate.llr = log_likelihood_ratio(gate.tally.pairs, sprt);
    gate.elo = estimate.elo;
    gate.elo_error = estimate.error;
    gate.verdict = verdict_text(verdict);
    const Evaluation champion = run.champion();
    // A network that has just grown, or is still catching up with another start, keeps what it has learned.
    const bool same_kind = champion.network && to_string(champion.network->architecture) == gate.arch &&
                           !run.champion_is_random();
    gate.reverted = same_kind && verdict == SprtVerdict::reject && estimate.elo + estimate.error < 0;

    gate.gate_seconds = stopwatch.seconds();
    gate.seconds = run.seconds();
    gate.cpu_seconds = run.cpu_seconds();
    run.log.gates.push_back(gate);
    run.log.gates.back().stage = next_stage(run.stages, run.log, run.inherited_positions());
    run.commit();
    std::filesystem::remove(run.folder.unfinished_gate());
    std::error_code still_in_use;
    std::filesystem::remove_all(run.folder.jobs(), still_in_use);
    if (gate.reverted) run.reload_learner();
}

}  // namespace nihilo
