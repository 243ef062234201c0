#include "tune/spsa.h"

#include <gmock/gmock.h>

#include <cmath>

#include "players/tuning.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "tune/live_parameters.h"

namespace nihilo {
namespace {

TEST(Spsa, FindsAKnownOptimumThroughTheNoiseOfGames) {
    const std::vector tuned{&parameter_named("futility_base"), &parameter_named("razoring_per_ply"),
                            &parameter_named("iir_depth")};
    const std::array best{200, 120, 7};
    // An imaginary engine, which loses an Elo for each step squared that a number is off.
    const auto elo = [&](const SearchParameters& parameters) {
        double sum = 0;
        for (int i = 0; i < 3; ++i)
            sum -= std::pow((tuned[i]->get(parameters) - best[i]) * 1.0 / tuned[i]->step, 2);
        return sum;
    };
    Spsa spsa({}, tuned, Random(1));
    Random dice(2);
    for (int trial = 0; trial < 20'000; ++trial) {
        const auto [up, down] = spsa.rivals(trial);
        const double chance = 1 / (1 + std::pow(10, (elo(down) - elo(up)) / 400));
        const auto game = [&] { return dice.below(10'000) < chance * 10'000 ? 1 : -1; };
        spsa.record(game() + game());
    }
    EXPECT_LT(elo({}), -45);
    EXPECT_GT(elo(spsa.result()), -3);
    EXPECT_EQ(spsa.result().null_move_margin, SearchParameters{}.null_move_margin);
}

TEST(Spsa, ATrialIsTheSameHoweverFarAheadItIsAskedFor) {
    Spsa spsa({}, {&parameter_named("lmr_quiet_base")}, Random(1));
    for (int trial = 0; trial < 300; ++trial) spsa.record(2);
    const std::int64_t ahead = 300 + Spsa::lag - 1;
    const auto early = spsa.rivals(ahead);
    while (spsa.trials() < ahead) spsa.record(-2);
    EXPECT_EQ(spsa.rivals(ahead), early);
}

TEST(Spsa, KeepsEveryNumberInItsRange) {
    const ParameterInfo& depth = parameter_named("null_move_depth");
    Spsa spsa({}, {&depth}, Random(1));
    for (int trial = 0; trial < 1000; ++trial) {
        const auto [up, down] = spsa.rivals(trial);
        ASSERT_GE(std::min(depth.get(up), depth.get(down)), depth.least);
        spsa.record(depth.get(up) < depth.get(down) ? 2 : -2);
    }
    EXPECT_EQ(depth.get(spsa.result()), depth.least);
}

TEST(LiveParameters, LeaveOutWhatTheGameOrTheLimitDoesNotUse) {
    NIHILO_NEEDS_GAME("english");
    const Rules& rules = game_named("english");
    const auto live = [&](bool on_a_clock) {
        return live_parameters(rules, {}, rules.search_parameters(), 500, on_a_clock, {});
    };
    using testing::Contains;
    using testing::Not;
    EXPECT_THAT(live(false), testing::AllOf(Contains(&parameter_named("lmr_quiet_base")),
                                            Not(Contains(&parameter_named("null_move_margin"))),
                                            Not(Contains(&parameter_named("time_soft_percent")))));
    EXPECT_THAT(live(true), Contains(&parameter_named("time_soft_percent")));
}

}  // namespace
}  // namespace nihilo
