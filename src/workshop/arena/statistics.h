// Elo and the sequential probability ratio test (SPRT), from pairs of games that share an opening.
// Every figure is finite, whatever the counts.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace nihilo {

/// The pentanomial counts: how many pairs scored 0, 1/2, 1, 3/2 and 2 points. The two games of a pair share
/// an opening and so are not independent, which counting wins, draws and losses would pretend.
using PairCounts = std::array<std::int64_t, 5>;

std::int64_t pair_count(const PairCounts& pairs);

enum class EloModel : std::uint8_t {
    normalized,  ///< nElo: in units of the results' spread, so the draw rate does not change a test's length.
    logistic,    ///< The familiar scale, from the expected score.
};

/// Tests "the gain is `elo1`" against "the gain is `elo0`".
struct Sprt {
    double elo0 = 0;
    double elo1 = 5;
    EloModel model = EloModel::normalized;
    double alpha = 0.05;  ///< The chance of accepting a gain of only `elo0`.
    double beta = 0.05;   ///< The chance of rejecting a gain of `elo1`.

    /// The bounds at which the log-likelihood ratio (LLR) ends the test.
    double accept_from() const;
    double reject_from() const;
};

/// The test's error rates are approximations for many pairs, so fewer than this decide nothing.
inline constexpr std::int64_t min_pairs_for_a_verdict = 5;

enum class SprtVerdict : std::uint8_t { accept, reject, undecided };

/// The LLR of the generalised SPRT (GSPRT): each hypothesis is represented by the pentanomial distribution
/// that fits the counts best among those with its Elo.
double log_likelihood_ratio(const PairCounts& pairs, const Sprt& sprt);
SprtVerdict judge(const PairCounts& pairs, const Sprt& sprt);
/// "accept", "reject" or "continue".
std::string_view verdict_text(SprtVerdict verdict);

inline constexpr double deviations_for_95_percent = 1.959964;

/// Errors are half the width of the 95% interval.
struct EloEstimate {
    double elo = 0;
    double error = 0;
    double normalized_elo = 0;
    double normalized_error = 0;
    double superiority = 0.5;  ///< The likelihood of superiority (LOS): that the gain is above zero.
};

/// Where the counts show no spread, or the interval would pass a score of 0 or 1, the spread is taken
/// with two won and two lost pairs added, and `error` reaches to the interval's cautious end. A perfect
/// score counts as a quarter of a point short of it.
EloEstimate estimate_elo(const PairCounts& pairs);

}  // namespace nihilo
