#include "bootstrap/pace.h"

#include <algorithm>
#include <cmath>

namespace nihilo {
namespace {

/// What a move is taken to have cost in a round that was played to a depth.
constexpr std::int64_t nodes_for_a_fixed_depth = 2000;

double as_number(std::uint64_t count) {
    return static_cast<double>(count);
}

std::int64_t nodes_after(const Stage& stage, double positions) {
    const double added = stage.selfplay.nodes_per_million * positions / 1e6;
    return std::min(stage.selfplay.nodes + static_cast<std::int64_t>(added),
                    std::max(stage.selfplay.max_nodes, stage.selfplay.nodes));
}

double window_positions(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    const std::uint64_t so_far = log.positions() + (stage.round.ease_in ? inherited : 0);
    return std::max(stage.round.window * as_number(so_far), 1.0);
}

/// How many rounds come before the newest ones that hold so many positions.
std::size_t rounds_before(const RunLog& log, double positions) {
    std::size_t rounds = log.rounds.size();
    while (rounds > 0 && positions > 0) positions -= as_number(log.rounds[--rounds].positions);
    return rounds;
}

/// Doubling a trained network's positions is worth some tens of Elo, and a few more positions far less.
double first_gate_elo(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    constexpr double elo_of_a_doubling = 40;
    if (inherited == 0 || !stage.round.ease_in) return stage.gate.max_elo;
    const std::uint64_t fresh = log.positions() - log.positions(2);
    const double doublings = std::log2(1 + as_number(fresh) / as_number(inherited));
    return std::clamp(elo_of_a_doubling * doublings, stage.gate.min_elo, stage.gate.max_elo);
}

// Roughly nanoseconds on a desktop core: the search's own work, the accumulators, and the int8 layers.
double node_cost(const Architecture& architecture) {
    const bool refreshes_often =
        architecture.features.king_buckets > 1 || architecture.features.family == FeatureFamily::halfkp;
    double cost = 200 + architecture.width * (refreshes_often ? 0.2 : 0.15);
    if (architecture.features.attacks) cost += 65 + 0.1 * architecture.width;
    if (head_types[architecture.head].word == PairwiseHead::word)
        return cost + 15 + 0.002 * architecture.width * architecture.hidden[0];
    int inputs = 2 * architecture.width;
    for (const int size : architecture.hidden) {
        cost += 20 + 0.008 * inputs * size;
        inputs = architecture.antisymmetric ? 2 * size : size;
    }
    return cost;
}

}  // namespace

std::int64_t selfplay_nodes(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    // Shallow games fill an empty window soonest, and their blunders show what deep ones never do.
    const double fill = stage.round.ease_in ? window_fill(stage, log, inherited) : 1;
    return nodes_after(stage, as_number(log.positions()) + fill * fill * as_number(inherited));
}

std::uint64_t round_games(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    constexpr double first_guess_of_plies = 120;
    const double positions = std::max(as_number(stage.round.positions),
                                      stage.round.growth * as_number(log.positions() + inherited));
    const double plies = log.rounds.empty() ? std::min<double>(first_guess_of_plies, stage.selfplay.max_plies)
                                            : as_number(log.last_usual_round().positions) /
                                                  as_number(log.last_usual_round().games);
    return static_cast<std::uint64_t>(std::ceil(positions / std::max(plies, 1.0)));
}

std::vector<double> round_weights(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    std::vector<double> weights(log.rounds.size());
    if (!stage.round.mix.empty()) {
        std::copy_n(stage.round.mix.begin(), std::min(stage.round.mix.size(), weights.size()),
                    weights.rbegin());
        return weights;
    }
    const std::size_t first = rounds_before(log, window_positions(stage, log, inherited));
    std::ranges::fill(std::span(weights).subspan(first), 1);
    return weights;
}

std::size_t stale_rounds(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    // Only TD(lambda) looks ahead. With another target the learner would be taught what it already says.
    if (!stage.round.mix.empty() || stage.train.target != TargetKind::td) return 0;
    return rounds_before(log, (1 - stage.round.rescore) * window_positions(stage, log, inherited));
}

double window_fill(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    if (!stage.round.mix.empty()) return 1;
    return std::min(as_number(log.positions()) / window_positions(stage, log, inherited), 1.0);
}

bool round_overlaps(const Stage& stage, const RunLog& log, int threads) {
    if (log.rounds.empty() || log.rounds.back().files.empty())
        return false;  // Nothing to train on meanwhile.
    if (stage.round.overlap != Overlap::automatic) return stage.round.overlap == Overlap::on;
    return batch_threads(stage.train, threads) < threads;
}

bool start_knows_more(double enough, const RunLog& log, std::uint64_t inherited, Origin origin) {
    // An imported start, or one that descends from it, knows more than its count of positions says.
    const bool unknown_past =
        origin == Origin::imported || (log.start.kind() == StartKind::network && inherited == 0);
    return unknown_past || as_number(log.positions()) < enough * as_number(inherited);
}

std::uint64_t refit_samples(const Stage& stage, const RunLog& log, std::uint64_t inherited, Origin origin) {
    constexpr double share_that_matches_a_start = 0.6;
    const double enough = std::min(stage.round.window, share_that_matches_a_start);
    if (start_knows_more(enough, log, inherited, origin) || !stage.round.mix.empty()) return 0;
    // Where refits are too short or see too few games to match the champion, rounds must still get a turn.
    if (!log.gates.empty() && log.gates.back().reverted && log.rounds[log.gates.back().tally.round - 1].refit)
        return 0;
    const double window = std::min(window_positions(stage, log, inherited), as_number(log.positions()));
    return static_cast<std::uint64_t>(stage.generation.refit * window);
}

double seconds_per_sample(const RunLog& log) {
    constexpr std::size_t rounds = 5;
    std::vector<double> recent;
    for (auto round = log.rounds.rbegin(); round != log.rounds.rend() && recent.size() < rounds; ++round) {
        if (round->samples > 0) recent.push_back(round->train_seconds / as_number(round->samples));
    }
    std::ranges::sort(recent);
    return recent.empty() ? 0 : recent[recent.size() / 2];
}

double generation_positions(const Stage& stage, std::uint64_t earlier) {
    return std::max(as_number(stage.generation.positions), stage.generation.growth * as_number(earlier));
}

bool gate_is_due(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    const std::uint64_t fresh = log.positions(log.generation());
    return as_number(fresh) >= generation_positions(stage, log.positions() + inherited - fresh);
}

double gate_elo(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    double elo = first_gate_elo(stage, log, inherited);
    for (const GateEntry& gate : log.gates) {
        // A failed test's own figure may be mere noise, and a test for a tiny gain needs very many games.
        const double last = gate.promoted() ? gate.elo : std::max(gate.elo, elo);
        elo = std::clamp(last / 2, stage.gate.min_elo, stage.gate.max_elo);
    }
    return elo;
}

double final_gate_elo(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    // A test for a gain of N Elo takes about (570 / N)^2 pairs on average. This leaves room for twice that.
    const double provable = 800 / std::sqrt(static_cast<double>(gate_pairs(stage, log, inherited)));
    return std::min(gate_elo(stage, log, inherited), std::max(provable, stage.gate.min_elo));
}

std::int64_t gate_nodes(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    if (stage.gate.nodes > 0) return stage.gate.nodes;
    const RoundEntry& last = log.rounds.back();
    if (last.nodes == 0) return nodes_for_a_fixed_depth;
    // Self-play may still be shallow, but a starting network must be beaten at the depth that it had reached.
    return std::max(last.nodes, nodes_after(stage, as_number(log.positions() - last.positions + inherited)));
}

std::int64_t gate_pairs(const Stage& stage, const RunLog& log, std::uint64_t inherited) {
    const std::int64_t played_at = log.rounds.back().nodes;
    const double dearer =
        played_at > 0 ? as_number(gate_nodes(stage, log, inherited)) / as_number(played_at) : 1;
    const double games = stage.gate.share * as_number(log.games(log.generation())) / dearer;
    return std::max(static_cast<std::int64_t>(games / 2), stage.gate.min_pairs);
}

std::int64_t yardstick_pairs(const RunLog& log, int after_round, double share) {
    constexpr std::int64_t nodes_to_train_on_a_position = 50;
    constexpr double plies_of_two_pairs = 400;  // One against each yardstick.
    double nodes = 0;
    for (const RoundEntry& round : std::span(log.rounds).subspan(after_round)) {
        const std::int64_t searched = round.nodes > 0 ? round.nodes : nodes_for_a_fixed_depth;
        nodes += as_number(round.positions) * as_number(searched + nodes_to_train_on_a_position);
    }
    return static_cast<std::int64_t>(share * nodes / (plies_of_two_pairs * yardstick_nodes));
}

bool is_plateau(const Stage& stage, const RunLog& log) {
    const int gates = static_cast<int>(log.gates.size());
    if (gates < stage.plateau.gates) return false;
    // Against a hand-written start, a gate shows how far the learner has to go, and not what it has gained.
    if (!log.champion() && log.start.kind() == StartKind::hand_written) return false;
    for (int i = gates - stage.plateau.gates; i < gates; ++i) {
        const int played_at = i == 0 ? log.start.stage : log.gates[i - 1].stage;
        const GateEntry& gate = log.gates[i];
        // A gate that ran out of games may still have shown a gain.
        const bool gained = gate.elo >= stage.plateau.elo && (gate.promoted() || gate.elo > gate.elo_error);
        if (played_at != log.stage() || gained) return false;
    }
    return true;
}

int next_stage(std::span<const Stage> stages, const RunLog& log, std::uint64_t inherited) {
    const int now = log.stage();
    if (now + 1 == std::ssize(stages)) return now;
    const Stage& next = stages[now + 1];
    if (log.positions() + inherited < next.from_positions) return now;
    if (next.at_generation > 0) return log.generation() >= next.at_generation ? now + 1 : now;
    return next.is_due_after(log.positions() + inherited) || is_plateau(stages[now], log) ? now + 1 : now;
}

std::int64_t nodes_at_equal_cost(const Architecture& own, const Architecture& rival, std::int64_t nodes) {
    const double ratio = std::min(node_cost(rival) / node_cost(own), 1.0);
    return std::max<std::int64_t>(std::llround(static_cast<double>(nodes) * ratio), 1);
}

}  // namespace nihilo
