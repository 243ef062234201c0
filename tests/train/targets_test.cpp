#include "train/targets.h"

#include "train/fixtures.h"

namespace nihilo {
namespace {

constexpr float skipped = Targets::none;
constexpr auto unscored = static_cast<std::int16_t>(no_score.value);

/// At a score scale of 1000, a score of 1099 is a chance of 0.75.
const TrainSettings plain_td{.lambda = 0.8, .slip_weight = 1};

std::vector<float> targets_of(TrainSettings settings, const std::vector<std::int16_t>& scores,
                              Outcome outcome, int noisy_ply = -1) {
    settings.score_scale = 1000;
    std::vector<ReplayedPly> plies(scores.size());
    for (int ply = 0; ply < std::ssize(plies); ++ply) {
        plies[ply].snapshot.mover = both_sides[ply % 2];
        plies[ply].quiet = ply != noisy_ply;
    }
    std::vector<float> targets;
    Targets(settings).of_game({.scores = scores, .outcome = outcome}, plies, targets);
    return targets;
}

auto are_near(const std::vector<float>& values) {
    return testing::Pointwise(testing::FloatNear(2e-4F), values);
}

TEST(TdTargets, RunBackFromTheResult) {
    // For the first side: 0.2 * 0.75 + 0.8 * 1 = 0.95, then 0.2 * 0.25 + 0.76 = 0.81, then 0.1 + 0.648.
    EXPECT_THAT(targets_of(plain_td, {0, 1099, 1099}, Outcome::first_wins), are_near({0.748F, 0.19F, 0.95F}));
}

TEST(TdTargets, AreFedByNoisyPositionsAndMatesWhichAreNotTrainedOn) {
    EXPECT_THAT(targets_of(plain_td, {0, 1099, 1099}, Outcome::first_wins, 1),
                are_near({0.748F, skipped, 0.95F}));
    // The second side sees a mate: 0.2 * 0 + 0.8 * 0.5 = 0.4, then 0.1 + 0.32.
    EXPECT_THAT(targets_of(plain_td, {0, 31990}, Outcome::draw), are_near({0.42F, skipped}));
}

TEST(TdTargets, ExcusePartOfTheMoversSlipButNotOfItsWindfall) {
    const TrainSettings settings{.lambda = 1, .slip = 0.1, .slip_weight = 0.5};
    // 0.75 falls to a loss: 0.1 of that counts in full, and half of the other 0.65.
    EXPECT_THAT(targets_of(settings, {1099}, Outcome::second_wins), are_near({0.325F}));
    // The side before it expected 0.25 and got 1 - 0.325.
    EXPECT_THAT(targets_of(settings, {-1099, 1099}, Outcome::first_wins), are_near({0.675F, 0.325F}));
    EXPECT_THAT(targets_of(settings, {200}, Outcome::draw), are_near({0.5F}));
    EXPECT_THAT(targets_of({.target = TargetKind::outcome, .slip_weight = 0}, {1099}, Outcome::second_wins),
                are_near({0}));
}

TEST(TdTargets, PassOverMissingScoresAndPresumedWins) {
    EXPECT_THAT(targets_of(plain_td, {0, unscored, 25000}, Outcome::second_wins),
                are_near({0.1F, skipped, skipped}));
}

TEST(OtherTargets, AreTheScoreOrTheOutcome) {
    const std::vector<std::int16_t> scores{1099, -4595, unscored};
    EXPECT_THAT(targets_of({.target = TargetKind::score}, scores, Outcome::second_wins),
                are_near({0.75F, 0.01F, skipped}));
    EXPECT_THAT(targets_of({.target = TargetKind::outcome}, scores, Outcome::second_wins),
                are_near({0, 1, 0}));
}

TEST(OtherTargets, BlendInTheMoversOutcome) {
    SampleBlock block;
    block.add({.mover = Side::second}, 0.2F, Outcome::second_wins);
    EXPECT_NEAR(block[0].target(0.25F), 0.4, 1e-4);
}

TEST(Filters, DropEarlyPliesAndCanKeepNoisyOnes) {
    const TrainSettings settings{.target = TargetKind::score, .first_ply = 1, .skip_noisy = false};
    EXPECT_THAT(targets_of(settings, {0, 0}, Outcome::draw, 1), are_near({skipped, 0.5F}));
}

TEST(Schedules, RunFromTheirFirstValueToTheirLast) {
    TrainSettings settings{.rate = 1,
                           .final_rate_share = 0.2,
                           .target = TargetKind::blend,
                           .outcome_weight = 0,
                           .final_outcome_weight = 0.4};
    EXPECT_DOUBLE_EQ(rate_at(settings, 0), 1);
    EXPECT_DOUBLE_EQ(rate_at(settings, 1.0 / 3), 0.8);
    EXPECT_DOUBLE_EQ(rate_at(settings, 1), 0.2);
    EXPECT_DOUBLE_EQ(outcome_weight_at(settings, 0.25), 0.1);
    settings.schedule = RateSchedule::linear;
    EXPECT_DOUBLE_EQ(rate_at(settings, 0.25), 0.8);
    settings.schedule = RateSchedule::constant;
    EXPECT_DOUBLE_EQ(rate_at(settings, 1), 1);
}

TEST(HoldingOut, TakesTheShareOfGamesWhateverTheirScores) {
    int held = 0;
    for (GameRecord record : random_games(1000, 6)) {
        const bool out = is_held_out(record, 0.2);
        held += out ? 1 : 0;
        record.scores[0] += 1;
        EXPECT_EQ(is_held_out(record, 0.2), out);
    }
    EXPECT_NEAR(held, 200, 40);
}

}  // namespace
}  // namespace nihilo
