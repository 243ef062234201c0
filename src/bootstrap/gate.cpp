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

/// The dearer network of the two gets fewer nodes, in proportion.
Contestant contestant(const Rules& rules, const Evaluation& own, const Evaluation& rival,
                      std::int64_t nodes) {
    if (own.network && rival.network) {
        const double ratio = node_cost(rival.network->architecture) / node_cost(own.network->architecture);
        nodes = std::max<std::int64_t>(std::llround(static_cast<double>(nodes) * std::min(ratio, 1.0)), 1);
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

GateTally play_gate(const Run& run, const Evaluation& candidate, const Evaluation& champion, const Sprt& sprt,
                    std::int64_t max_pairs, double last_pair_at, const Activity& activity) {
    const Stage& stage = run.stage();
    const std::int64_t nodes = gate_nodes(stage, run.log);
    GateTally tally = unfinished_tally(run);

    MatchSettings settings{
        .max_pairs = max_pairs,
        .sprt = sprt,
        .max_plies = stage.gate.max_plies,
        .openings = stage.gate.openings,
        .random = run.random(Stream::gate, run.log.generation()),
        .threads = run.threads,
        .so_far = {.pairs = tally.pairs, .wins = tally.wins, .draws = tally.draws, .losses = tally.losses}};
    if (run.log.champion() || !run.from_random()) {  // A random network can judge nothing.
        settings.opening_judge = champion;
        settings.openings.judge_nodes =
            static_cast<int>(std::min<std::int64_t>(nodes, settings.openings.judge_nodes));
        settings.adjudication = stage.selfplay.adjudication;
    }

    const std::string doing = fmt::format("generation {}: gate", run.log.generation());
    const auto save = [&] { write_file(run.folder.unfinished_gate(), to_json_text(tally)); };
    Stopwatch since_saved;
    try {
        play_match(run.rules, contestant(run.rules, candidate, champion, nodes),
                   contestant(run.rules, champion, candidate, nodes), settings,
                   [&](const GamePair& /*pair*/, const MatchTally& match) {
                       record_pair(tally, match, sprt);
                       if (since_saved.seconds() > seconds_between_saves) {
                           save();
                           since_saved = {};
                       }
                       activity(doing);
                       return run.seconds() < last_pair_at;
                   });
    } catch (const Interrupted&) {
        save();
        throw;
    }
    return tally;
}

}  // namespace

void hold_gate(Run& run, std::int64_t max_pairs, double last_pair_at, const Activity& activity) {
    const Stopwatch stopwatch;
    GateEntry gate;
    gate.generation = run.log.generation();
    gate.stage = run.log.stage();
    gate.arch = to_string(run.learner->architecture());
    const double loss =
        run.learner->validation_loss(TrainingWindow(run).data, round_settings(run), validation_positions);
    gate.validation_loss = std::isnan(loss) ? 0 : loss;

    const Evaluation candidate = require(evaluation_by(run.candidate(), run.rules));
    const Evaluation champion = run.champion();
    write_network(run.folder.network(gate.generation), *candidate.network);

    gate.elo1 = gate_elo(run.stage(), run.log);
    const Sprt sprt{.elo0 = 0, .elo1 = gate.elo1, .model = EloModel::logistic};
    gate.tally = play_gate(run, candidate, champion, sprt, max_pairs, last_pair_at, activity);
    const EloEstimate estimate = estimate_elo(gate.tally.pairs);
    const SprtVerdict verdict = judge(gate.tally.pairs, sprt);
    gate.llr = log_likelihood_ratio(gate.tally.pairs, sprt);
    gate.elo = estimate.elo;
    gate.elo_error = estimate.error;
    gate.verdict = verdict_text(verdict);
    // A network that has just grown, or is still catching up with another start, keeps what it has learned.
    const bool same_kind = champion.network && to_string(champion.network->architecture) == gate.arch &&
                           (run.log.champion() || !run.from_random());
    gate.reverted = same_kind && verdict == SprtVerdict::reject && estimate.elo + estimate.error < 0;

    gate.gate_seconds = stopwatch.seconds();
    gate.seconds = run.seconds();
    gate.cpu_seconds = run.cpu_seconds();
    run.log.gates.push_back(gate);
    run.log.gates.back().stage = next_stage(run.stages, run.log, run.inherited_positions());
    run.commit();
    std::filesystem::remove(run.folder.unfinished_gate());
    if (gate.reverted) run.reload_learner();
}

}  // namespace nihilo
