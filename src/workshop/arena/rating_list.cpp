#include "arena/rating_list.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

namespace nihilo {
namespace {

/// Inside, ratings are in logits: a lead of x expects a score of 1 / (1 + e^-x).
constexpr double elo_per_logit = 400 / std::numbers::ln10;

using Matrix = std::vector<std::vector<double>>;

/// By Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix.
Matrix inverse_of(Matrix matrix) {
    for (std::size_t k = 0; k < matrix.size(); ++k) {
        const double pivot = std::exchange(matrix[k][k], 1);
        for (double& entry : matrix[k]) entry /= pivot;
        for (std::size_t row = 0; row < matrix.size(); ++row) {
            if (row == k) continue;
            const double factor = std::exchange(matrix[row][k], 0);
            for (std::size_t i = 0; i < matrix.size(); ++i) matrix[row][i] -= factor * matrix[k][i];
        }
    }
    return matrix;
}

/// Which players a chain of links leads to from which.
class Reach {
public:
    explicit Reach(int players) : leads_(players, std::vector<bool>(players)) {
        for (int player = 0; player < players; ++player) leads_[player][player] = true;
    }

    bool operator()(int from, int to) const { return leads_[from][to]; }
    void link(int from, int to) {
        if (leads_[from][to]) return;
        for (std::vector<bool>& row : leads_) {
            for (std::size_t i = 0; row[from] && i < row.size(); ++i) row[i] = row[i] || leads_[to][i];
        }
    }

private:
    std::vector<std::vector<bool>> leads_;
};

/// A match that has games, as the fit sees it.
struct Evidence {
    int a = 0;
    int b = 0;
    PairCounts pairs{};
    double size = 0;   ///< In pairs.
    double score = 0;  ///< A's mean, from 0 to 1.
    bool is_sweep = false;

    explicit Evidence(const MatchResult& result)
        : a(result.players[0]),
          b(result.players[1]),
          pairs(result.pairs),
          size(static_cast<double>(pair_count(pairs))) {
        for (int i = 0; i < 5; ++i) score += static_cast<double>(pairs[i]) * i / 4;
        score /= size;
    }
};

/// A lead has a finite fit only if the loser took something off the winner, or off a player who did, and so
/// on.
void shorten_sweeps(int players, std::vector<Evidence>& matches, RatingList& list) {
    Reach scored_against(players);
    for (const Evidence& match : matches) {
        if (match.score > 0) scored_against.link(match.a, match.b);
        if (match.score < 1) scored_against.link(match.b, match.a);
    }
    for (Evidence& match : matches) {
        match.is_sweep = !scored_against(match.a, match.b) || !scored_against(match.b, match.a);
        if (!match.is_sweep) continue;
        list.sweeps.push_back(match.score > 0 ? std::array{match.a, match.b} : std::array{match.b, match.a});
        const double quarter_point = 1 / (8 * match.size);
        match.score = std::clamp(match.score, quarter_point, 1 - quarter_point);
    }
}

std::vector<int> groups_of(int players, const std::vector<Evidence>& matches) {
    Reach met(players);
    for (const Evidence& match : matches) {
        met.link(match.a, match.b);
        met.link(match.b, match.a);
    }
    std::vector<int> groups(players);
    for (int player = 0; player < players; ++player) {
        while (!met(player, groups[player])) ++groups[player];
    }
    return groups;
}

/// The ratings under which each player's expected points equal its real ones. Each group averages 0.
class RatingFit {
public:
    RatingFit(const std::vector<Evidence>& matches, const std::vector<int>& groups)
        : matches_(matches), groups_(groups), ratings_(groups.size()) {
        constexpr int max_steps = 200;
        for (int step = 0; step < max_steps && take_newton_step() > 1e-10;) ++step;
        for (const Evidence& match : matches_) variances_.push_back(variance_of_points(match));
    }

    double rating(int player) const { return ratings_[player]; }

    /// The standard deviation of a player's lead over a rival of its group, or else over the group's average.
    double deviation(int player, std::optional<int> rival) const {
        double variance = 0;
        for (std::size_t i = 0; i < matches_.size(); ++i) {
            const double effect = pull(matches_[i], player) - (rival ? pull(matches_[i], *rival) : 0);
            variance += effect * effect * variances_[i];
        }
        return std::sqrt(variance);
    }

private:
    double expected(const Evidence& match) const {
        return 1 / (1 + std::exp(ratings_[match.b] - ratings_[match.a]));
    }
    /// How fast A's expected points, at 1 a pair, grow with its lead.
    double slope(const Evidence& match) const { return match.size * expected(match) * (1 - expected(match)); }
    /// How far a player's rating moves for each point more that A takes in the match.
    double pull(const Evidence& match, int player) const {
        return response_[player][match.a] - response_[player][match.b];
    }

    void update_response() {
        const std::size_t size = groups_.size();
        Matrix slopes(size, std::vector<double>(size));
        // Results cannot tell a group's average. These ones hold it where it is, and change nothing else.
        for (std::size_t row = 0; row < size; ++row) {
            for (std::size_t i = 0; i < size; ++i) slopes[row][i] = groups_[row] == groups_[i] ? 1 : 0;
        }
        for (const Evidence& match : matches_) {
            for (const int row : {match.a, match.b}) {
                for (const int i : {match.a, match.b})
                    slopes[row][i] += row == i ? slope(match) : -slope(match);
            }
        }
        response_ = inverse_of(std::move(slopes));
    }

    /// Gives the largest change that a match's lead still needed.
    double take_newton_step() {
        update_response();
        std::vector<double> step(groups_.size());
        for (const Evidence& match : matches_) {
            const double surplus = match.size * (match.score - expected(match));
            for (int player = 0; player < std::ssize(step); ++player)
                step[player] += pull(match, player) * surplus;
        }
        double largest = 0;
        for (const Evidence& match : matches_)
            largest = std::max(largest, std::abs(step[match.a] - step[match.b]));
        // Within one logit the slopes change too little for a step to overshoot.
        for (std::size_t i = 0; i < step.size(); ++i) ratings_[i] += step[i] / std::max(largest, 1.0);
        return largest;
    }

    double variance_of_points(const Evidence& match) const {
        if (match
                .is_sweep) {  // It shows no spread, so it gets the error that it would have as a match alone.
            const double logits = estimate_elo(match.pairs).error / deviations_for_95_percent / elo_per_logit;
            return std::pow(logits * match.size * match.score * (1 - match.score), 2);
        }
        // A few pairs may agree by chance. So two are added with the spread of games that are never drawn.
        constexpr double added_pairs = 2;
        const double mean = expected(match);
        double squares = added_pairs * mean * (1 - mean) / 2;
        for (int i = 0; i < 5; ++i)
            squares += static_cast<double>(match.pairs[i]) * std::pow(i / 4.0 - mean, 2);
        // The fit has moved towards this match's own result, which hides up to one pair's worth of spread.
        const double leverage = slope(match) * (pull(match, match.a) - pull(match, match.b));
        return match.size * squares / (match.size + added_pairs - leverage);
    }

    const std::vector<Evidence>& matches_;
    const std::vector<int>& groups_;
    std::vector<double> ratings_;
    Matrix response_;  ///< The inverse of the slopes: from surplus points to changes in ratings.
    std::vector<double> variances_;  ///< Of A's points, by match.
};

}  // namespace

RatingList rate(int players, std::span<const MatchResult> results, std::optional<Anchor> anchor) {
    std::vector<Evidence> matches;
    for (const MatchResult& result : results) {
        if (pair_count(result.pairs) > 0) matches.emplace_back(result);
    }
    RatingList list;
    shorten_sweeps(players, matches, list);
    const std::vector<int> groups = groups_of(players, matches);
    const RatingFit fit(matches, groups);

    for (int player = 0; player < players; ++player) {
        if (std::ranges::count(groups, groups[player]) == 1) continue;
        const bool anchored = anchor && groups[anchor->player] == groups[player];
        const double lead = fit.rating(player) - (anchored ? fit.rating(anchor->player) : 0);
        const double deviation =
            fit.deviation(player, anchored ? std::optional(anchor->player) : std::nullopt);
        list.ratings.push_back({.player = player,
                                .group = groups[player],
                                .elo = lead * elo_per_logit + (anchored ? anchor->elo : 0),
                                .error = deviations_for_95_percent * deviation * elo_per_logit});
    }
    // Equal ratings keep the players' order, whatever their last bits.
    std::ranges::sort(list.ratings, {}, [](const Rating& rating) {
        return std::tuple(rating.group, -std::round(rating.elo * 1e6), rating.player);
    });
    for (std::size_t rank = 1; rank < list.ratings.size(); ++rank) {
        Rating& above = list.ratings[rank - 1];
        const Rating& below = list.ratings[rank];
        if (above.group != below.group) continue;
        const double lead = fit.rating(above.player) - fit.rating(below.player);
        above.superiority =
            std::erfc(-lead / fit.deviation(above.player, below.player) / std::numbers::sqrt2) / 2;
    }
    return list;
}

}  // namespace nihilo
