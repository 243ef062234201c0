#include "arena/statistics.h"

#include <gtest/gtest.h>

#include <cmath>

#include "support/table.h"

namespace nihilo {
namespace {

TEST(Statistics, AgreeWithFastchessAndFishtest) {
    const std::vector<TableRow> rows = read_table("sprt.tsv");
    ASSERT_EQ(rows.size(), 10U);
    for (const TableRow& row : rows) {
        const auto number = [&](const std::string& column) { return std::stod(row.at(column)); };
        PairCounts pairs{};
        for (int i = 0; i < 5; ++i) pairs[i] = std::stoll(row.at("p" + std::to_string(i)));
        SCOPED_TRACE(testing::PrintToString(row));
        const Sprt sprt{number("elo0"), number("elo1"),
                        row.at("model") == "logistic" ? EloModel::logistic : EloModel::normalized};
        EXPECT_NEAR(log_likelihood_ratio(pairs, sprt), number("llr_fishtest"), 1e-5);
        EXPECT_NEAR(log_likelihood_ratio(pairs, sprt), number("llr"), 2e-3);
        const EloEstimate estimate = estimate_elo(pairs);
        EXPECT_NEAR(estimate.elo, number("elo"), 1e-5);
        EXPECT_NEAR(estimate.error, number("elo_error"), 1e-5);
        EXPECT_NEAR(estimate.normalized_elo, number("nelo"), 1e-5);
        EXPECT_NEAR(estimate.normalized_error, number("nelo_error"), 1e-5);
    }
}

TEST(Statistics, VerdictsFollowTheLimits) {
    EXPECT_EQ(judge({63, 479, 1004, 582, 83}, {0, 5}),
              SprtVerdict::undecided);  // 2.914, just short of 2.944.
    EXPECT_EQ(judge({63, 479, 1004, 582, 83}, {0, 5, EloModel::logistic}), SprtVerdict::accept);
    EXPECT_EQ(judge({63, 479, 1004, 582, 83}, {0, 5, EloModel::normalized, 0.1, 0.1}), SprtVerdict::accept);
    EXPECT_EQ(judge({112, 709, 993, 556, 80}, {0, 3}), SprtVerdict::reject);
    EXPECT_EQ(verdict_text(SprtVerdict::undecided), "continue");
}

TEST(Statistics, StayFiniteAndUncertainWhicheverCountsAreEmpty) {
    for (const std::int64_t size : {1, 60, 1'000'000'000}) {
        for (int filled = 0; filled < 32; ++filled) {
            PairCounts pairs{};
            for (int i = 0; i < 5; ++i) pairs[i] = (filled >> i & 1) * size;
            SCOPED_TRACE(testing::PrintToString(pairs));
            const EloEstimate estimate = estimate_elo(pairs);
            EXPECT_TRUE(std::isfinite(estimate.elo + estimate.error + estimate.normalized_elo +
                                      estimate.normalized_error + estimate.superiority));
            EXPECT_GT(estimate.error, 0);
            for (const EloModel model : {EloModel::normalized, EloModel::logistic}) {
                for (const double elo : {0.5, 5.0, 100.0, 300.0, 1000.0}) {
                    EXPECT_TRUE(std::isfinite(log_likelihood_ratio(pairs, {0, elo, model}))) << elo;
                    EXPECT_TRUE(std::isfinite(log_likelihood_ratio(pairs, {-elo, 0, model}))) << elo;
                }
            }
        }
    }
}

TEST(Statistics, OneSidedResultsEndInTheRightVerdict) {
    for (const EloModel model : {EloModel::normalized, EloModel::logistic}) {
        for (const double elo : {5.0, 30.0, 100.0, 300.0, 1000.0}) {
            EXPECT_EQ(judge({0, 0, 0, 0, 600}, {0, elo, model}), SprtVerdict::accept) << elo;
            EXPECT_EQ(judge({600, 0, 0, 0, 0}, {0, elo, model}), SprtVerdict::reject) << elo;
            EXPECT_NE(judge({0, 0, 200, 0, 0}, {0, elo, model}), SprtVerdict::accept) << elo;
        }
    }
}

TEST(Statistics, OnePairDecidesNothing) {
    EXPECT_EQ(judge({0, 0, 0, 0, 1}, {-1000, 1000, EloModel::logistic}), SprtVerdict::undecided);
    const EloEstimate estimate = estimate_elo({0, 0, 0, 0, 1});
    EXPECT_LT(estimate.elo - estimate.error, 0);
}

TEST(Statistics, APerfectScoreIsClearlyAheadOfAnyOther) {
    const EloEstimate perfect = estimate_elo({0, 0, 0, 0, 60});
    EXPECT_GT(perfect.elo, estimate_elo({0, 0, 0, 1, 59}).elo);
    EXPECT_GT(perfect.elo - perfect.error, 400);
    EXPECT_NEAR(estimate_elo({60, 0, 0, 0, 0}).elo, -perfect.elo, 1e-6);
    EXPECT_NEAR(estimate_elo({60, 0, 0, 0, 0}).error, perfect.error, 1e-6);
}

}  // namespace
}  // namespace nihilo
