#include "arena/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace nihilo {
namespace {

/// A number for each result of a pair.
using ByResult = std::array<double, 5>;

constexpr ByResult pair_scores{0, 0.25, 0.5, 0.75, 1};
/// Normalized Elo for a lead of one standard deviation of a pair's score.
constexpr double normalized_elo_scale = 800 / std::numbers::ln10 / std::numbers::sqrt2;

struct Sample {
    double size = 0;
    ByResult shares{};
    double mean = 0;
    double deviation = 0;

    /// The weights must not all be zero.
    explicit Sample(const ByResult& weights) : size(std::reduce(weights.begin(), weights.end())) {
        for (int i = 0; i < 5; ++i) mean += weights[i] * pair_scores[i];
        mean /= size;
        double variance = 0;
        for (int i = 0; i < 5; ++i) {
            shares[i] = weights[i] / size;
            variance += shares[i] * std::pow(pair_scores[i] - mean, 2);
        }
        deviation = std::sqrt(variance);
    }

    double margin() const { return deviations_for_95_percent * deviation / std::sqrt(size); }
};

ByResult weights_of(const PairCounts& pairs, double if_empty = 0) {
    ByResult weights{};
    for (int i = 0; i < 5; ++i) weights[i] = pairs[i] > 0 ? static_cast<double>(pairs[i]) : if_empty;
    return weights;
}

double elo_of(double score) {
    return 400 * std::log10(score / (1 - score));
}

/// The distribution most likely to give the `seen` shares, among those under which `excess` averages zero.
/// `excess` must take both signs. The unknown is a Lagrange multiplier, found by bisection.
ByResult most_likely(const ByResult& seen, const ByResult& excess) {
    double low = -1 / std::ranges::max(excess);
    double high = -1 / std::ranges::min(excess);
    ByResult fitted{};
    for (int step = 0; step < 48; ++step) {
        const double multiplier = (low + high) / 2;
        for (int i = 0; i < 5; ++i) fitted[i] = seen[i] / (1 + multiplier * excess[i]);
        const double average = std::inner_product(fitted.begin(), fitted.end(), excess.begin(), 0.0);
        (average > 0 ? low : high) = multiplier;
    }
    return fitted;
}

ByResult fit_logistic(const ByResult& seen, double elo) {
    const double score = 1 / (1 + std::pow(10, -elo / 400));
    ByResult excess{};
    for (int i = 0; i < 5; ++i) excess[i] = pair_scores[i] - score;
    return most_likely(seen, excess);
}

/// The constraint involves the distribution's own spread, so it is linearised and solved repeatedly.
ByResult fit_normalized(const ByResult& seen, double elo) {
    const double lead = elo / normalized_elo_scale;
    // No linearisation far from a large lead has a solution, so such a lead is approached in steps.
    const int approach = 1 + static_cast<int>(std::abs(lead) * 4);
    ByResult fitted{0.2, 0.2, 0.2, 0.2, 0.2};
    for (int step = 1; step < approach + 10; ++step) {
        const Sample guess(fitted);
        const double aim = lead * std::min(step, approach) / approach;
        ByResult excess{};
        for (int i = 0; i < 5; ++i) {
            const double distance = (pair_scores[i] - guess.mean) / guess.deviation;
            excess[i] = pair_scores[i] - 0.5 - aim * guess.deviation * (1 + distance * distance) / 2;
        }
        if (std::ranges::min(excess) >= 0 || std::ranges::max(excess) <= 0) break;
        fitted = most_likely(seen, excess);
    }
    return fitted;
}

bool has_an_interval(const Sample& sample) {
    return sample.deviation > 0 && sample.margin() < std::min(sample.mean, 1 - sample.mean);
}

}  // namespace

std::int64_t pair_count(const PairCounts& pairs) {
    return std::reduce(pairs.begin(), pairs.end());
}

double Sprt::accept_from() const {
    return std::log((1 - beta) / alpha);
}

double Sprt::reject_from() const {
    return std::log(beta / (1 - alpha));
}

double log_likelihood_ratio(const PairCounts& pairs, const Sprt& sprt) {
    if (pair_count(pairs) == 0) return 0;
    const Sample sample(weights_of(pairs, 0.001));  // A result that was never seen must stay possible.
    const auto fit = sprt.model == EloModel::logistic ? fit_logistic : fit_normalized;
    const ByResult under0 = fit(sample.shares, sprt.elo0);
    const ByResult under1 = fit(sample.shares, sprt.elo1);
    double per_pair = 0;
    for (int i = 0; i < 5; ++i) per_pair += sample.shares[i] * std::log(under1[i] / under0[i]);
    return sample.size * per_pair;
}

SprtVerdict judge(const PairCounts& pairs, const Sprt& sprt) {
    if (pair_count(pairs) < min_pairs_for_a_verdict) return SprtVerdict::undecided;
    const double ratio = log_likelihood_ratio(pairs, sprt);
    if (ratio >= sprt.accept_from()) return SprtVerdict::accept;
    return ratio <= sprt.reject_from() ? SprtVerdict::reject : SprtVerdict::undecided;
}

std::string_view verdict_text(SprtVerdict verdict) {
    constexpr std::array<std::string_view, 3> texts{"accept", "reject", "continue"};
    return texts[static_cast<int>(verdict)];
}

EloEstimate estimate_elo(const PairCounts& pairs) {
    ByResult weights = weights_of(pairs);
    const Sample seen(pair_count(pairs) > 0 ? weights : ByResult{0, 0, 1, 0, 0});
    weights.front() += 2;
    weights.back() += 2;
    const bool usual = has_an_interval(seen);
    const Sample spread = usual ? seen : Sample(weights);

    EloEstimate estimate;
    const double quarter_point = 1 / (8 * seen.size);
    estimate.elo = elo_of(std::clamp(seen.mean, quarter_point, 1 - quarter_point));
    const double cautious_end = 0.5 + std::abs(spread.mean - 0.5) - spread.margin();
    estimate.error = usual ? (elo_of(seen.mean + seen.margin()) - elo_of(seen.mean - seen.margin())) / 2
                           : std::abs(estimate.elo) - elo_of(cautious_end);

    const double lead = (spread.mean - 0.5) / spread.deviation;
    estimate.normalized_elo = lead * normalized_elo_scale;
    estimate.normalized_error = deviations_for_95_percent / std::sqrt(spread.size) * normalized_elo_scale;
    estimate.superiority = std::erfc(-lead * std::sqrt(spread.size / 2)) / 2;
    return estimate;
}

}  // namespace nihilo
