#include "bootstrap/time_budget.h"

#include <algorithm>
#include <cmath>

#include "bootstrap/pace.h"

namespace nihilo {
namespace {

// As shares of the time for rounds and gates. The last gate has what is left.
constexpr double worth_another_round_until = 0.9;
constexpr double too_late_to_begin = 0.95;
constexpr double last_round_ends_at = 0.96;
constexpr double last_batch_at = 0.98;

double seconds_for_yardsticks(double budget) {
    return std::min({0.2 * budget, 1 + 0.02 * budget, 30.0});
}

constexpr double largest_share_for_the_last_refit = 0.25;

std::uint64_t samples_to_refit(const RunSnapshot& run) {
    return refit_samples(run.stage(), run.log, run.inherited_positions(), run.ancestry.origin);
}

/// What a refit on all the samples that the recipe asks for would take, at the speed of recent training.
double seconds_to_refit(const RunSnapshot& run) {
    return static_cast<double>(samples_to_refit(run)) * seconds_per_sample(run.log);
}

}  // namespace

TimeBudget::TimeBudget(double seconds, const RunSnapshot& run)
    : end_(seconds),
      seconds_(seconds - (run.stage().yardstick.pairs > 0 ? seconds_for_yardsticks(seconds) : 0)) {}

double TimeBudget::seconds_for_learning(const RunSnapshot& run) const {
    // A gain over a trained start is small, and takes many games to prove. Unproved, it would be of no use.
    const bool start_unbeaten = run.inherited_positions() > 0 && !run.log.champion();
    return seconds_ - (start_unbeaten ? std::min(0.2 * seconds_, 600.0) : 0);
}

double TimeBudget::seconds_for_rounds(const RunSnapshot& run) const {
    return seconds_for_learning(run) -
           std::min(seconds_to_refit(run), largest_share_for_the_last_refit * seconds_);
}

bool TimeBudget::is_spent(const RunSnapshot& run, double now, bool round_was_cut) const {
    // A round that was cut is meant to be the last. But its training may have been far quicker than planned.
    return !run.log.rounds.empty() &&
           now >= (round_was_cut ? worth_another_round_until : too_late_to_begin) * seconds_for_rounds(run);
}

double TimeBudget::least_for_more(const RunSnapshot& run, double now) {
    double seconds = std::max(now, 1.0);
    while (TimeBudget(seconds, run).is_spent(run, now, true)) seconds *= 1.01;
    return seconds;
}

bool TimeBudget::fits_another_generation(const RunSnapshot& run, double now) const {
    const double length = now - (run.log.gates.empty() ? 0 : run.log.gates.back().seconds);
    return seconds_ - now - 2 * seconds_to_refit(run) > length;  // One refit is due, and one would end it.
}

RoundPlan TimeBudget::plan_round(const RunSnapshot& run, double now, int threads) const {
    std::uint64_t games = round_games(run.stage(), run.log, run.inherited_positions());
    bool overlap = round_overlaps(run.stage(), run.log, threads);
    if (!is_limited()) return {games, overlap};

    const double time_left = last_round_ends_at * seconds_for_rounds(run) - now;
    double selfplay_share = 0.4;  // A guess, until a round has been timed.
    if (!run.log.rounds.empty()) {
        const RoundEntry& last = run.log.last_usual_round();
        const double length = std::max(last.selfplay_seconds + last.train_seconds, 1e-3);
        selfplay_share = last.selfplay_seconds / length;
        // If no other round would fit after this one, this one takes all the time, and trains on its own
        // games.
        const double expected = length * static_cast<double>(games) / static_cast<double>(last.games);
        if (1.5 * expected > time_left) {
            games *= 2;
            overlap = false;
        }
    }
    const double last_game = now + time_left * (overlap ? 1 : selfplay_share);
    return {games, overlap, last_game, last_batch_at * seconds_for_rounds(run)};
}

std::optional<RoundPlan> TimeBudget::plan_refit(const RunSnapshot& run, double now) const {
    const std::uint64_t samples = samples_to_refit(run);
    if (samples == 0 || run.log.rounds.back().refit) return std::nullopt;
    const std::uint64_t games = round_games(run.stage(), run.log, run.inherited_positions()) / 8 + 1;
    if (!is_limited()) return RoundPlan{.games = games, .refit_samples = samples};

    // A refit that is cut off is of no use. So it is shortened beforehand, and has no deadline.
    const double affordable =
        (last_batch_at * seconds_for_learning(run) - now) / std::max(seconds_to_refit(run), 1e-9);
    if (affordable < 0.3) return std::nullopt;
    // In coarse steps, so that a resumed run most likely plans the same, and can use its checkpoint.
    const double share = std::floor(std::min(affordable, 1.0) * 10) / 10;
    return RoundPlan{.games = games,
                     .last_game = last_round_ends_at * seconds_for_rounds(run),
                     .refit_samples = static_cast<std::uint64_t>(share * static_cast<double>(samples))};
}

GateLimits TimeBudget::plan_gate(const RunSnapshot& run, bool last) const {
    // The last gate decides what best.nnue is, so it may use all the time that is left.
    const bool is_final = last && is_limited();
    const std::int64_t max_pairs =
        gate_pairs(run.stage(), run.log, run.inherited_positions()) * (is_final ? 4 : 1);
    // Running late is better than leaving random weights in best.nnue for want of a few more games.
    const std::int64_t min_pairs = run.champion_is_random() ? max_pairs : run.stage().gate.min_pairs;
    return {max_pairs, seconds_, min_pairs, is_final};
}

}  // namespace nihilo
