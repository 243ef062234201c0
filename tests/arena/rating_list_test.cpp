#include "arena/rating_list.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "arena/tournament.h"

namespace nihilo {
namespace {

const Rating& rating_of(const RatingList& list, int player) {
    return list.ratings.at(std::ranges::find(list.ratings, player, &Rating::player) - list.ratings.begin());
}

double score_for_lead(double elo) {
    return 1 / (1 + std::pow(10, -elo / 400));
}

double fraction_from(Random& random) {
    return static_cast<double>(random.next() >> 11) * 0x1p-53;
}

/// Pairs in which A scores as its lead expects. An opening gives up to `bias` of the room for it to one side,
/// so the games of a pair are not independent. `draws` is the share of the possible draws that happen.
PairCounts simulated_pairs(Random& random, double lead, int count, double draws, double bias) {
    const double mean = score_for_lead(lead);
    PairCounts pairs{};
    for (int pair = 0; pair < count; ++pair) {
        const double edge = bias * fraction_from(random) * std::min(mean, 1 - mean);
        int half_points = 0;
        for (const double score : {mean + edge, mean - edge}) {
            const double drawn = draws * 2 * std::min(score, 1 - score);
            const double luck = fraction_from(random);
            half_points += luck < drawn ? 1 : luck < score + drawn / 2 ? 2 : 0;
        }
        ++pairs[half_points];
    }
    return pairs;
}

TEST(RatingList, AGauntletGivesEachMatchsOwnEloAndError) {
    const std::vector<MatchResult> results{{{0, 1}, {63, 479, 1004, 582, 83}},
                                           {{2, 0}, {20, 30, 120, 120, 310}}};
    const RatingList list = rate(3, results, Anchor{0, 2000});
    const EloEstimate first = estimate_elo(results[0].pairs);
    const EloEstimate second = estimate_elo(results[1].pairs);
    EXPECT_EQ(list.ratings[0].player, 2);
    EXPECT_EQ(rating_of(list, 0).elo, 2000);
    EXPECT_EQ(rating_of(list, 0).error, 0);
    EXPECT_NEAR(rating_of(list, 1).elo, 2000 - first.elo, 1e-6);
    EXPECT_NEAR(rating_of(list, 2).elo, 2000 + second.elo, 1e-6);
    EXPECT_NEAR(rating_of(list, 1).error / first.error, 1, 0.005);
    EXPECT_NEAR(rating_of(list, 2).error / second.error, 1, 0.005);
    EXPECT_NEAR(*rating_of(list, 0).superiority, first.superiority, 1e-4);
    EXPECT_FALSE(rating_of(list, 1).superiority);
}

// Strengths of 1, 2 and 4 expect 1/3, 1/5 and 1/3, and are 400 log10(2) apart.
TEST(RatingList, FindsTheRatingsThatFitExactly) {
    const std::vector<MatchResult> results{
        {{0, 1}, {20, 0, 0, 0, 10}}, {{0, 2}, {30, 0, 20, 0, 0}}, {{1, 2}, {1, 0, 2, 0, 0}}};
    const RatingList list = rate(3, results);
    for (const int player : {0, 1, 2})
        EXPECT_NEAR(rating_of(list, player).elo, (player - 1) * 400 * std::log10(2), 1e-6);
}

// Among n equals, each with g games that are never drawn, a rating's variance is 4 (n - 1)^2 / (n^2 g)
// logits.
TEST(RatingList, ErrorsAmongEqualsHaveTheirClosedForm) {
    std::vector<MatchResult> results;
    for (const Pairing pairing : round_robin(5)) results.push_back({pairing, {1000, 0, 2000, 0, 1000}});
    const double expected = 1.96 * 400 / std::numbers::ln10 * std::sqrt(4.0 * 16 / (25 * 4 * 8000));
    const RatingList list = rate(5, results);
    for (const int player : {0, 1, 2, 3, 4}) {
        EXPECT_EQ(list.ratings.at(player).player, player);
        EXPECT_NEAR(list.ratings[player].error, expected, 0.001);
    }
}

TEST(RatingList, IntervalsHoldTheTrueRatings95TimesIn100) {
    struct Field {
        std::vector<Pairing> pairings;
        int pairs;
        double draws;
        double bias;
        double most;  ///< With few pairs the errors are cautious.
    };
    const std::array<double, 5> truth{40, -190, 0, 220, -70};
    Random random(1);
    for (const Field& field :
         {Field{round_robin(5), 50, 0, 0, 0.97}, Field{round_robin(5), 50, 0.7, 0.9, 0.98},
          Field{gauntlet(5), 50, 0.4, 0.5, 0.97}, Field{round_robin(5), 4, 0.4, 0.5, 0.995}}) {
        constexpr int trials = 300;
        int held = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::vector<MatchResult> results;
            results.reserve(field.pairings.size());
            for (const auto [a, b] : field.pairings)
                results.push_back(
                    {{a, b},
                     simulated_pairs(random, truth[a] - truth[b], field.pairs, field.draws, field.bias)});
            for (const Rating& rating : rate(5, results).ratings)
                held += std::abs(rating.elo - truth[rating.player]) <= rating.error;
        }
        const double coverage = held / (5.0 * trials);
        EXPECT_GE(coverage, 0.93) << field.pairs << " pairs, draws " << field.draws;
        EXPECT_LE(coverage, field.most) << field.pairs << " pairs, draws " << field.draws;
    }
}

TEST(RatingList, ASweepCountsAsInAMatchAlone) {
    const std::vector<MatchResult> results{{{0, 1}, {30, 0, 0, 0, 0}}};
    const RatingList list = rate(2, results, Anchor{0, 0});
    EXPECT_NEAR(list.ratings[0].elo, -estimate_elo(results[0].pairs).elo, 1e-6);
    EXPECT_NEAR(list.ratings[0].error, estimate_elo(results[0].pairs).error, 1e-6);
    EXPECT_EQ(list.sweeps, (std::vector<std::array<int, 2>>{{1, 0}}));
}

TEST(RatingList, SweepsInARingLimitEachOther) {
    constexpr PairCounts won{0, 0, 0, 0, 10};
    const RatingList list = rate(3, std::vector<MatchResult>{{{0, 1}, won}, {{1, 2}, won}, {{2, 0}, won}});
    EXPECT_TRUE(list.sweeps.empty());
    for (const Rating& rating : list.ratings) EXPECT_NEAR(rating.elo, 0, 1e-6);
}

TEST(RatingList, PlayersWhomNoGamesLinkAreRatedApart) {
    const std::vector<MatchResult> results{
        {{0, 3}, {0, 0, 10, 0, 10}}, {{4, 1}, {0, 0, 10, 0, 10}}, {{0, 2}, {}}};
    const RatingList list = rate(5, results, Anchor{1, 1000});
    const double lead = 400 * std::log10(3);
    ASSERT_EQ(list.ratings.size(), 4U);
    EXPECT_NEAR(rating_of(list, 0).elo, lead / 2, 1e-6);
    EXPECT_NEAR(rating_of(list, 4).elo, 1000 + lead, 1e-6);
    EXPECT_EQ(rating_of(list, 3).group, 0);
    EXPECT_EQ(rating_of(list, 4).group, 1);
    EXPECT_FALSE(rating_of(list, 3).superiority);
    EXPECT_TRUE(rate(3, {}).ratings.empty());
}

TEST(RatingList, AnyResultsGiveFiniteFiguresThatExpectThePointsScored) {
    Random random(2);
    for (int trial = 0; trial < 200; ++trial) {
        const int players = random.between(2, 9);
        std::vector<MatchResult> results;
        for (const Pairing pairing : round_robin(players)) {
            MatchResult& result = results.emplace_back(MatchResult{pairing});
            for (int kinds = random.between(0, 2); kinds > 0; --kinds)
                result.pairs[random.pick(std::array{0, 1, 2, 4, 4, 4})] +=
                    random.pick(std::array{1, 3, 100, 1'000'000});
        }
        const RatingList list = rate(players, results);
        for (const Rating& rating : list.ratings) {
            ASSERT_TRUE(std::isfinite(rating.elo + rating.error + rating.superiority.value_or(0))) << trial;
            EXPECT_GT(rating.error, 0);
        }
        std::vector<double> surplus(players);
        for (const auto& [who, pairs] : results) {
            if (pair_count(pairs) == 0) continue;
            const double expected = score_for_lead(rating_of(list, who[0]).elo - rating_of(list, who[1]).elo);
            double points = 0;
            for (int i = 0; i < 5; ++i) points += static_cast<double>(pairs[i]) * (i / 2.0 - 2 * expected);
            points -= 0.25 * static_cast<double>(std::ranges::count(list.sweeps, who));
            points += 0.25 * static_cast<double>(std::ranges::count(list.sweeps, std::array{who[1], who[0]}));
            surplus[who[0]] += points;
            surplus[who[1]] -= points;
        }
        for (const double points : surplus) EXPECT_NEAR(points, 0, 1e-4) << trial;
    }
}

}  // namespace
}  // namespace nihilo
