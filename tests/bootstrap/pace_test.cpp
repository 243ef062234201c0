#include "bootstrap/pace.h"

#include <gmock/gmock.h>

#include "bootstrap/architecture_step.h"
#include "support/boards.h"
#include "support/needs_game.h"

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
    EXPECT_THAT(round_weights({.round = {.window = 0.5}}, log, 0), testing::ElementsAre(0, 0, 1, 1));
    EXPECT_THAT(round_weights({.round = {.window = 0}}, log, 0), testing::ElementsAre(0, 0, 0, 1));
    EXPECT_THAT(round_weights({.round = {.mix = {1, 0.5}}}, log, 0), testing::ElementsAre(0, 0, 0.5, 1));
}

TEST(Pace, TheOldestShareOfTheWindowIsStale) {
    const RunLog log = log_of_rounds({40, 10, 20, 30});
    EXPECT_EQ(stale_rounds({.round = {.window = 1}}, log, 0), 0U);
    EXPECT_EQ(stale_rounds({.round = {.window = 1, .rescore = 0.5}}, log, 0), 2U);
    EXPECT_EQ(stale_rounds({.round = {.window = 0.5, .rescore = 0.5}}, log, 0), 3U);
    EXPECT_EQ(stale_rounds({.round = {.window = 1, .rescore = 1}}, log, 0), 4U);
    EXPECT_EQ(stale_rounds({.round = {.window = 1, .rescore = 0.5}}, log, 100), 0U)
        << "a starting network's lost games are the oldest";
    EXPECT_EQ(stale_rounds({.round = {.rescore = 1, .mix = {1}}}, log, 0), 0U);
    for (const TargetKind target : {TargetKind::score, TargetKind::blend}) {
        Stage stage{.round = {.rescore = 1}};
        stage.train.target = target;
        EXPECT_EQ(stale_rounds(stage, log, 0), 0U);
    }
}

TEST(Pace, AStartingNetworksLostGamesCountInTheWindowAndTheFirstGate) {
    RunLog log = log_of_rounds({40, 10, 20, 30});
    Stage stage{.round = {.window = 0.5}, .gate = {.min_elo = 8, .max_elo = 120}};
    EXPECT_THAT(round_weights(stage, log, 900), testing::Each(1));
    EXPECT_EQ(window_fill(stage, log, 900), 0.2);
    EXPECT_EQ(window_fill(stage, log, 100), 1);
    EXPECT_EQ(gate_elo(stage, log, 900), 8);
    EXPECT_EQ(gate_elo(stage, log, 100), 40);
    stage.selfplay = {.nodes = 20, .nodes_per_million = 1e6};
    EXPECT_EQ(selfplay_nodes(stage, log, 900), 20 + 100 + 900 / 25);
    EXPECT_EQ(selfplay_nodes(stage, log, 100), 20 + 100 + 100);
    log.rounds.back().nodes = 100;
    EXPECT_EQ(gate_nodes(stage, log, 900), 20 + 70 + 900);
    stage.round.ease_in = false;
    EXPECT_EQ(selfplay_nodes(stage, log, 900), 20 + 100 + 900);
    EXPECT_THAT(round_weights(stage, log, 900), testing::ElementsAre(0, 0, 1, 1));
    EXPECT_EQ(window_fill(stage, log, 900), 1);
}

TEST(Pace, RoundsOverlapWhereTrainingWouldLeaveThreadsIdle) {
    RunLog log;
    EXPECT_FALSE(round_overlaps({}, log, 64)) << "there are no games yet";
    log.rounds.push_back({.files = {"games"}});
    EXPECT_FALSE(round_overlaps({}, log, 2));
    EXPECT_FALSE(round_overlaps({}, log, 8));
    EXPECT_TRUE(round_overlaps({}, log, 9));
    EXPECT_FALSE(round_overlaps({.train = {.batch = 16384}}, log, 64));
    EXPECT_TRUE(round_overlaps({.train = {.threads = 1}}, log, 2));
    EXPECT_FALSE(round_overlaps({.round = {.overlap = Overlap::off}}, log, 64));
}

TEST(Pace, EvenAPlateauWaitsForAStepsLeastPositions) {
    const std::vector<Stage> stages{{.plateau = {.gates = 1}}, {.from_positions = 150}};
    RunLog log = log_of_rounds({100});
    log.gates.push_back({.verdict = SprtVerdict::reject});
    EXPECT_EQ(next_stage(stages, log, 0), 0);
    EXPECT_EQ(next_stage(stages, log, 50), 1);
}

TEST(Pace, AStepFollowsFlatGatesAndThenGetsItsOwnChance) {
    const std::vector<Stage> stages(3, Stage{.plateau = {.elo = 10, .gates = 2}});
    RunLog log;
    const auto after_gate = [&](SprtVerdict verdict, double elo) {
        log.gates.push_back({.elo = elo, .elo_error = 35, .verdict = verdict, .stage = log.stage()});
        return log.gates.back().stage = next_stage(stages, log, 0);
    };
    EXPECT_EQ(after_gate(SprtVerdict::reject, -5), 0);
    EXPECT_EQ(after_gate(SprtVerdict::undecided, 80), 0);
    EXPECT_EQ(after_gate(SprtVerdict::undecided, 30), 0);
    EXPECT_EQ(after_gate(SprtVerdict::accept, 30), 0);
    EXPECT_EQ(after_gate(SprtVerdict::accept, 9), 0);
    EXPECT_EQ(after_gate(SprtVerdict::reject, -5), 1);
    EXPECT_EQ(after_gate(SprtVerdict::reject, -5), 1);
    EXPECT_EQ(after_gate(SprtVerdict::reject, -5), 2);
}

TEST(Pace, CatchingUpWithAHandWrittenStartIsNoPlateau) {
    const Stage stage{.plateau = {.elo = 10, .gates = 2}};
    RunLog log{.start = {.start = "classical"}};
    const GateEntry behind{.elo = -100, .elo_error = 35, .verdict = SprtVerdict::reject};
    log.gates = {behind, behind};
    EXPECT_FALSE(is_plateau(stage, log));
    log.gates = {{.elo = 50, .verdict = SprtVerdict::accept}, behind, behind};
    EXPECT_TRUE(is_plateau(stage, log));
}

TEST(Pace, AGateTestsForHalfTheLastGainOrAfterAFailureHalfTheLastTest) {
    const Stage stage{.gate = {.min_elo = 8, .max_elo = 120}};
    RunLog log;
    const auto after_gate = [&](SprtVerdict verdict, double elo) {
        log.gates.push_back({.elo = elo, .verdict = verdict});
        return gate_elo(stage, log, 0);
    };
    EXPECT_EQ(gate_elo(stage, log, 0), 120);
    EXPECT_EQ(after_gate(SprtVerdict::accept, 400), 120);
    EXPECT_EQ(after_gate(SprtVerdict::reject, -20), 60);
    EXPECT_EQ(after_gate(SprtVerdict::undecided, 100), 50);
    EXPECT_EQ(after_gate(SprtVerdict::accept, 30), 15);
    EXPECT_EQ(after_gate(SprtVerdict::reject, 0), 8);
}

TEST(Pace, TheFinalGateTestsForTheSmallestGainThatItsGamesCanProve) {
    const Stage stage{.gate = {.share = 0.5}};
    const auto after_games = [&](std::uint64_t games) {
        return final_gate_elo(stage, {.rounds = {{.generation = 1, .games = games}}}, 0);
    };
    EXPECT_EQ(after_games(10), stage.gate.max_elo) << "so few pairs prove only a large gain";
    EXPECT_EQ(after_games(6400), 20);
    EXPECT_EQ(after_games(1'000'000), stage.gate.min_elo);
}

TEST(Pace, ARefitNeedsTheGamesBehindTheLearner) {
    const Stage stage{.round = {.window = 0.5}, .generation = {.refit = 3}};
    RunLog log = log_of_rounds({60, 40});
    log.start.start = "random";
    EXPECT_EQ(refit_samples(stage, log, 0, Origin::zero), 150U);
    EXPECT_EQ(refit_samples({}, log, 0, Origin::zero), 0U);
    EXPECT_EQ(refit_samples({.round = {.mix = {1}}, .generation = {.refit = 3}}, log, 0, Origin::zero), 0U);

    log.start.start = "0123abcd";
    EXPECT_EQ(refit_samples(stage, log, 0, Origin::zero), 0U)
        << "an imported network does not say what it has seen";
    EXPECT_EQ(refit_samples(stage, log, 202, Origin::zero), 0U);
    EXPECT_EQ(refit_samples(stage, log, 200, Origin::zero), 300U) << "the lost games are not counted";
    EXPECT_EQ(refit_samples(stage, log, 60, Origin::zero), 240U);
    EXPECT_EQ(refit_samples(stage, log, 100, Origin::imported), 0U);

    const Stage wide{.round = {.window = 1}, .generation = {.refit = 3}};
    EXPECT_EQ(refit_samples(wide, log, 166, Origin::zero), 300U) << "in time for the first gate";
    EXPECT_EQ(refit_samples(wide, log, 167, Origin::zero), 0U);
}

TEST(Pace, ARefitThatWasUndoneIsLeftOutOfTheNextGeneration) {
    const Stage stage{.round = {.window = 1}, .generation = {.refit = 1}};
    RunLog log = log_of_rounds({60, 10, 30});
    log.start.start = "random";
    log.gates.push_back({.tally = {.round = 2}, .reverted = true});
    EXPECT_EQ(refit_samples(stage, log, 0, Origin::zero), 100U);
    log.rounds[1].refit = true;
    EXPECT_EQ(refit_samples(stage, log, 0, Origin::zero), 0U);
}

TEST(Pace, OneSlowRoundDoesNotChangeWhatTrainingIsTakenToCost) {
    RunLog log;
    EXPECT_EQ(seconds_per_sample(log), 0);
    for (const double seconds :
         {1, 1, 1, 1, 4, 4, 4, 4, 40})  // The network grew, and then the machine was busy.
        log.rounds.push_back({.samples = 8, .train_seconds = seconds});
    EXPECT_EQ(seconds_per_sample(log), 0.5);
}

TEST(Pace, AStartingNetworkSkipsTheStepsThatItHasOutgrown) {
    NIHILO_NEEDS_GAME("chess");
    std::vector<Stage> stages;
    for (const char* name :
         {"psqhm-128", "psqhm-256", "halfkav2hm4-256", "halfkav2hm4-256", "halfkav2hm8-512"})
        stages.push_back({.architecture = *parse_architecture(name)});
    const auto stage_of = [&](const char* name, std::uint64_t positions = 0) {
        return starting_stage(game_named("chess"), stages, *parse_architecture(name), positions);
    };
    EXPECT_EQ(stage_of("psqhm-64"), 0);
    EXPECT_EQ(stage_of("psqhm-256"), 1);
    EXPECT_EQ(stage_of("halfkav2hm8-256"), 2);
    EXPECT_EQ(stage_of("halfkav2hm32-1024"), 4);

    EXPECT_EQ(stage_of("halfkav2hm4-256", 900), 2);  // The next step waits for a plateau.
    stages[3].at_positions = 100;
    stages[4].at_positions = 200;
    EXPECT_EQ(stage_of("halfkav2hm4-256", 99), 2);
    EXPECT_EQ(stage_of("halfkav2hm4-256", 100), 3);
    EXPECT_EQ(stage_of("halfkav2hm4-256", 900), 3);  // It grows only once it has new games.
    stages[3].from_positions = 150;
    EXPECT_EQ(stage_of("halfkav2hm4-256", 100), 2);
}

TEST(Pace, TheDearerArchitectureGetsFewerNodesAtTheGate) {
    const Architecture small = *parse_architecture("psq-128");
    const Architecture large = *parse_architecture("psq-1024");
    EXPECT_EQ(nodes_at_equal_cost(small, large, 1000), 1000);
    EXPECT_EQ(nodes_at_equal_cost(large, large, 1000), 1000);
    EXPECT_THAT(nodes_at_equal_cost(large, small, 1000), testing::AllOf(testing::Gt(400), testing::Lt(800)));
}

TEST(Recipes, ClassicHasTheSixWellKnownGenerations) {
    NIHILO_NEEDS_GAME("chess");
    const Rules& chess = game_named("chess");
    const std::vector<Stage> stages = stages_of(load_recipe(chess, "classic"), chess);
    ASSERT_EQ(stages.size(), 6U);
    for (const Stage& stage : stages) EXPECT_TRUE(stage.selfplay.player == SelfPlayer::champion);
    EXPECT_EQ(to_string(stages[0].architecture), "psq-1024");
    EXPECT_EQ(stages[0].train.target, TargetKind::outcome);
    EXPECT_EQ(stages[3].train.outcome_weight, 0.5);
    EXPECT_EQ(stages[3].round.positions, 500'000'000U);
    EXPECT_EQ(stages[4].round.positions, 1'000'000'000U);
    EXPECT_THAT(stages[4].round.mix, testing::ElementsAre(1, 1));
    EXPECT_EQ(stages[5].round.positions, 2'000'000'000U);
    EXPECT_EQ(stages[5].architecture.features.king_buckets, 2 * stages[4].architecture.features.king_buckets);
    EXPECT_EQ(stages[5].train.outcome_weight, 0);
    EXPECT_EQ(stages[5].train.final_outcome_weight, 0.25);
}

TEST(Recipes, EveryGameCanUseItsOwnAndDistill) {
    for (const Rules* rules : all_games()) {
        for (const char* name : {"default", "distill"})
            EXPECT_NO_THROW(stages_of(load_recipe(*rules, name), *rules));
    }
}

}  // namespace
}  // namespace nihilo
