#include "bootstrap/gate.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "arena/match.h"
#include "bootstrap/pace.h"
#include "bootstrap/run_cluster.h"
#include "bootstrap/run_players.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "system/errors.h"
#include "system/journal.h"

namespace nihilo {
namespace {

/// The two sides of a gate. The candidate is read from its file, as a cluster's tasks must read it.
struct Rivals {
    explicit Rivals(const RunSnapshot& run)
        : candidate(
              require(evaluation_by(read_network(run.folder.network(run.log.generation())), run.rules))),
          champion(run.champion()) {}

    Evaluation candidate;
    Evaluation champion;
};

/// A pair as journals and a cluster's results hold it: a digit for the Outcome of each game.
using PairResult = std::array<std::uint8_t, 2>;
using OnPair = std::function<bool(ByteSpan result)>;

Terms pair_terms(const RunSnapshot& run, const Rivals& rivals, std::uint64_t first_pair) {
    return {{"seed", std::to_string(run.log.start.seed)},
            {"round", std::to_string(run.log.rounds.size())},
            {"first pair", std::to_string(first_pair)},
            {"candidate", player_name(run, rivals.candidate)},
            {"champion", player_name(run, rivals.champion)}};
}

Contestant contestant(const RunSnapshot& run, const Evaluation& own, const Evaluation& rival,
                      std::int64_t nodes, const WorkContext& context) {
    const auto parameters = run.stage().parameters_for(nodes);  // The same for both rivals.
    if (own.network && rival.network)
        nodes = nodes_at_equal_cost(own.network->architecture, rival.network->architecture, nodes);
    MoveBudget budget = MoveBudget::soft(nodes);
    budget.parameters = parameters;
    return {"", run_players(run, own, budget, context), budget};
}

/// Plays the pairs from `first` up to `end` in order, for as long as `on_pair` returns true.
void play_pairs(const RunSnapshot& run, const Rivals& rivals, std::int64_t first, std::int64_t end,
                const WorkContext& context, const OnPair& on_pair) {
    const Stage::Gate& knobs = run.stage().gate;
    const std::int64_t nodes = gate_nodes(run.stage(), run.log, run.inherited_positions());
    MatchSettings settings{.max_pairs = end,
                           .max_plies = knobs.max_plies,
                           .openings = {knobs.random_plies, knobs.min_imbalance, knobs.max_imbalance},
                           .openings_may_repeat = true,
                           .random = run.random(Stream::gate, run.log.generation()),
                           .threads = context.threads,
                           .monitor = context.monitor,
                           .so_far = {.pairs = {0, 0, first, 0, 0}}};  // Only their number matters here.
    if (!run.champion_is_random()) {                                   // A random network can judge nothing.
        settings.opening_judge = rivals.champion;
        settings.openings.judge_nodes =
            static_cast<int>(std::min<std::int64_t>(nodes, settings.openings.judge_nodes));
        settings.adjudication = adjudication_of(run.stage());
    }
    const auto digit = [](const PlayedGame& game) {
        return static_cast<std::uint8_t>('0' + static_cast<int>(game.outcome));
    };
    play_match(run.rules, contestant(run, rivals.candidate, rivals.champion, nodes, context),
               contestant(run, rivals.champion, rivals.candidate, nodes, context), settings,
               [&](const GamePair& pair, const MatchTally& /*so_far*/) {
                   return on_pair(PairResult{digit(pair[0]), digit(pair[1])});
               });
}

/// Has the cluster play a wave of pairs from `first` on, and hands them over in order, so that the test stops
/// at the very pair where a local one would. False if `on_pair` said so, or if time ran out.
bool play_wave(const RunSnapshot& run, std::uint64_t first, std::uint64_t end, const Monitor& monitor,
               const std::function<bool()>& in_time, const OnPair& on_pair) {
    const Stage::Slurm& knobs = run.stage().slurm;
    const Job wave{Job::Work::pairs, static_cast<int>(run.log.rounds.size()), first,
                   std::min(knobs.pairs_per_job * knobs.gate_jobs, end - first)};
    const std::vector<Job> jobs = split_job(wave, knobs.pairs_per_job);
    run_on_cluster(cluster_for(run, monitor), jobs, in_time);
    for (const Job& job : jobs) {
        const Path file = job.result(run.folder);
        if (!std::filesystem::exists(file)) return false;
        const Bytes digits = read_file(file);
        const auto is_outcome = [](std::uint8_t digit) { return digit >= '0' && digit <= '2'; };
        if (digits.size() != 2 * job.count || !std::ranges::all_of(digits, is_outcome)) {
            std::filesystem::remove(file);
            throw std::runtime_error(file.string() +
                                     " was damaged; the same command plays those pairs again");
        }
        for (std::size_t i = 0; i < digits.size(); i += 2) {
            if (!on_pair(ByteSpan(digits).subspan(i, 2))) return false;
        }
    }
    return true;
}

void count_pair(ByteSpan result, const Sprt& sprt, Tally& tally) {
    const auto earned = [&](int game) {
        return half_points(static_cast<Outcome>(result[game] - '0'), side_of(0, game));
    };
    tally.add(earned(0), earned(1));
    // Points thin out as the test goes on, so that a long one stays small in the log.
    const auto pairs = static_cast<double>(pair_count(tally.pairs));
    if (tally.llr_path.empty() || pairs >= tally.llr_path.back()[0] * 1.08)
        tally.llr_path.push_back({pairs, std::round(log_likelihood_ratio(tally.pairs, sprt) * 100) / 100});
}

Tally play_gate(const RunSnapshot& run, const Rivals& rivals, const Sprt& sprt, const GateLimits& limits,
                const WorkContext& context) {
    Tally tally{.round = static_cast<int>(run.log.rounds.size())};
    Journal journal(run.folder.unfinished_gate(), pair_terms(run, rivals, 0), Existing::replace,
                    context.monitor);
    journal.read([&](ByteSpan result) { count_pair(result, sprt, tally); });

    const std::string doing = fmt::format("generation {}: testing", run.log.generation());
    const auto played = [&] { return pair_count(tally.pairs); };
    const auto open = [&] {
        // The test's error rates rest on an estimate of the variance, which a handful of pairs cannot give.
        return played() < limits.max_pairs &&
               (played() < run.stage().gate.min_pairs || judge(tally.pairs, sprt) == SprtVerdict::undecided);
    };
    const auto in_time = [&] {
        context.show_activity(doing);
        return context.clock.seconds() < limits.deadline;
    };
    const auto wants_more = [&] { return open() && (in_time() || played() < limits.min_pairs); };
    const auto keep = [&](ByteSpan result) {
        journal.append(result);
        count_pair(result, sprt, tally);
        return open();
    };
    for (bool more = context.executor == Executor::slurm; more && open() && in_time();)
        more = play_wave(run, played(), limits.max_pairs, context.monitor, in_time, keep);
    // If a cluster has left the gate short of its least pairs, they are played here, with no queue to wait
    // in.
    if (wants_more()) {
        play_pairs(run, rivals, played(), limits.max_pairs, context,
                   [&](ByteSpan result) { return keep(result) && wants_more(); });
    }
    return tally;
}

}  // namespace

GateEntry hold_gate(const RunSnapshot& run, const Network& candidate, const GateLimits& limits,
                    const WorkContext& context) {
    const double began = context.clock.seconds();
    const CpuUse cpu_before = cpu_use();
    GateEntry gate{.generation = run.log.generation(),
                   .arch = to_string(candidate.architecture),
                   .fingerprint = fingerprint_text(fingerprint(candidate)),
                   .elo1 = (limits.is_final ? final_gate_elo : gate_elo)(run.stage(), run.log,
                                                                         run.inherited_positions()),
                   .stage = run.log.stage()};
    write_network(run.folder.network(gate.generation), candidate);
    const Rivals rivals(run);
    const Sprt sprt{.elo0 = 0, .elo1 = gate.elo1, .model = EloModel::logistic};
    gate.tally = play_gate(run, rivals, sprt, limits, context);

    const EloEstimate estimate = estimate_elo(gate.tally.pairs);
    gate.llr = log_likelihood_ratio(gate.tally.pairs, sprt);
    gate.elo = estimate.elo;
    gate.elo_error = estimate.error;
    gate.verdict = judge(gate.tally.pairs, sprt);
    // A network that has just grown, or is still catching up with another start, keeps what it has learned.
    const bool same_kind = rivals.champion.network && !run.champion_is_random() &&
                           to_string(rivals.champion.network->architecture) == gate.arch;
    gate.reverted = same_kind && gate.verdict == SprtVerdict::reject && gate.elo + gate.elo_error < 0;
    gate.stage = next_stage(run.stages, run.with(gate).log, run.inherited_positions());

    gate.seconds = context.clock.seconds();
    gate.gate_seconds = gate.seconds - began;
    gate.cpu_seconds = context.clock.cpu_seconds();
    gate.match_cpu = cpu_use().since(cpu_before);
    return gate;
}

void play_pairs_job(const RunSnapshot& run, const Job& job, int threads, const Monitor& monitor) {
    const Rivals rivals(run);
    Journal journal(job.result(run.folder), pair_terms(run, rivals, job.first), Existing::replace, monitor);
    play_pairs(run, rivals, static_cast<std::int64_t>(job.first + journal.size()),
               static_cast<std::int64_t>(job.first + job.count), {.threads = threads, .monitor = monitor},
               [&](ByteSpan result) {
                   journal.append(result);
                   return true;
               });
    Bytes digits;
    journal.read([&](ByteSpan result) { digits.insert(digits.end(), result.begin(), result.end()); });
    digits.resize(2 * job.count);
    journal.publish([&](const Path& file) { write_file(file, digits); });
    journal.remove();
}

}  // namespace nihilo
