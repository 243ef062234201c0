#include "bootstrap/pace.h"

#include <gmock/gmock.h>

#include "support/boards.h"

namespace nihilo {
namespace {

RunLog log_of_rounds(const std::vector<std::uint64_t>& positions) {
    RunLog log;
    for (const std::uint64_t count : positions)
        log.rounds.push_back({.generation = 1, .games = 1, .positions = count});
    return log;
}

TEST(Pace, TheWindowIsTheNewestShareOrTheMix) {
    const RunLog log = log_of_rounds({40, 10, 20, 30});
    EXPECT_THAT(round_weights({.window = 0.5}, log), testing::ElementsAre(0, 0, 1, 1));
    EXPECT_THAT(round_weights({.window = 0}, log), testing::ElementsAre(0, 0, 0, 1));
    EXPECT_THAT(round_weights({.mix = {1, 0.5}}, log), testing::ElementsAre(0, 0, 0.5, 1));
}

TEST(Pace, AStepFollowsFlatGatesAndThenGetsItsOwnChance) {
    const std::vector<Stage> stages(3, Stage{.plateau_elo = 10, .plateau_gates = 2});
    RunLog log;
    const auto after_gate = [&](const char* verdict, double elo) {
        log.gates.push_back({.elo = elo, .elo_error = 35, .verdict = verdict, .stage = log.stage()});
        return log.gates.back().stage = next_stage(stages, log, 0);
    };
    EXPECT_EQ(after_gate("reject", -5), 0);
    EXPECT_EQ(after_gate("continue", 80), 0);
    EXPECT_EQ(after_gate("continue", 30), 0);
    EXPECT_EQ(after_gate("accept", 30), 0);
    EXPECT_EQ(after_gate("accept", 9), 0);
    EXPECT_EQ(after_gate("reject", -5), 1);
    EXPECT_EQ(after_gate("reject", -5), 1);
    EXPECT_EQ(after_gate("reject", -5), 2);
}

TEST(Pace, AGateTestsForHalfTheLastGainOrAfterAFailureHalfTheLastTest) {
    const Stage stage{.gate = {.min_elo = 8, .max_elo = 120}};
    RunLog log;
    const auto after_gate = [&](const char* verdict, double elo) {
        log.gates.push_back({.elo = elo, .verdict = verdict});
        return gate_elo(stage, log);
    };
    EXPECT_EQ(gate_elo(stage, log), 120);
    EXPECT_EQ(after_gate("accept", 400), 120);
    EXPECT_EQ(after_gate("reject", -20), 60);
    EXPECT_EQ(after_gate("continue", 100), 50);
    EXPECT_EQ(after_gate("accept", 30), 15);
    EXPECT_EQ(after_gate("reject", 0), 8);
}

TEST(Recipes, EveryGameCanUseItsOwnAndDistill) {
    for (const Rules* rules : all_games()) {
        for (const char* name : {"default", "distill"})
            EXPECT_NO_THROW(stages_of(load_recipe(rules->info(), name), *rules));
    }
}

}  // namespace
}  // namespace nihilo
