// The loop's decisions, as functions of the recipe and the log. None looks at a clock, so a run without a
// time budget repeats exactly. `inherited` counts the positions behind the network that the run began from.
#pragma once

#include "nnue/network.h"
#include "run/log.h"
#include "run/stage.h"

namespace nihilo {

/// The soft limit per move of the next round's games.
std::int64_t selfplay_nodes(const Stage& stage, const RunLog& log, std::uint64_t inherited);

std::uint64_t round_games(const Stage& stage, const RunLog& log, std::uint64_t inherited);

/// The weight in training of each of the log's rounds. Those before the window have 0.
std::vector<double> round_weights(const Stage& stage, const RunLog& log, std::uint64_t inherited);

/// How many of the log's rounds, from the first on, are too old for their scores to be trained on.
std::size_t stale_rounds(const Stage& stage, const RunLog& log, std::uint64_t inherited);

/// The share of the window that the run's own games fill. The rest stands for the starting network's games.
double window_fill(const Stage& stage, const RunLog& log, std::uint64_t inherited);

/// Whether the next round trains while it plays, on a machine with so many threads.
bool round_overlaps(const Stage& stage, const RunLog& log, int threads);

/// The new positions that a gate waits for, after so many earlier ones.
double generation_positions(const Stage& stage, std::uint64_t earlier);
bool gate_is_due(const Stage& stage, const RunLog& log, std::uint64_t inherited);

/// The gain that the next gate tests for. It narrows as gains shrink.
double gate_elo(const Stage& stage, const RunLog& log, std::uint64_t inherited);
/// That, or the smallest gain that `gate_pairs` can prove. A test for a large gain often rejects a small one.
double final_gate_elo(const Stage& stage, const RunLog& log, std::uint64_t inherited);

std::int64_t gate_nodes(const Stage& stage, const RunLog& log, std::uint64_t inherited);
std::int64_t gate_pairs(const Stage& stage, const RunLog& log, std::uint64_t inherited);

/// The pairs against each yardstick that cost about this share of the work in the rounds after `after_round`.
std::int64_t yardstick_pairs(const RunLog& log, int after_round, double share);

/// Whether the gates that ended at this stage have stopped gaining.
bool is_plateau(const Stage& stage, const RunLog& log);

/// The stage to go on with after the log's last gate, whose own `stage` is still the one it was played at.
int next_stage(std::span<const Stage> stages, const RunLog& log, std::uint64_t inherited);

/// The dearer architecture of the two gets fewer nodes, in proportion to a fixed model of their costs.
std::int64_t nodes_at_equal_cost(const Architecture& own, const Architecture& rival, std::int64_t nodes);

/// Whether the starting network knows more than the run's own games could teach again, which is taken to
/// need `enough` times its positions.
bool start_knows_more(double enough, const RunLog& log, std::uint64_t inherited, Origin origin);

/// The samples of a refit on the present window, or 0 if there is to be none.
std::uint64_t refit_samples(const Stage& stage, const RunLog& log, std::uint64_t inherited, Origin origin);

/// What training has cost of late: the median of the last few rounds, since other work may have slowed one.
double seconds_per_sample(const RunLog& log);

}  // namespace nihilo
