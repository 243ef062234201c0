// Runs of games from rules files: their recipes, their recorded rules, and those that are trivial.
#include <gmock/gmock.h>

#include "arena/match.h"
#include "bootstrap/solver.h"
#include "bootstrap/tiny_run.h"
#include "data/game_list.h"
#include "players/engine_player.h"
#include "report/diagnosis.h"
#include "report/report.h"
#include "run/stage.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const Rules& defined_by(const std::string& text) {
    return *require(look_up_game(add_rules_text(text, "test.ini").back()));
}

const Rules& three_in_a_row(int length = 3) {
    return defined_by(
        "[noughts]\nmaxFile = 3\nmaxRank = 3\nking = -\nimmobile = x\nstartFen = 3/3/3[XXXXXxxxx] w - - 0 1\n"
        "pieceDrops = true\ncastling = false\nstalemateValue = draw\nconnectN = " +
        std::to_string(length));
}

class DefinedRun : public TinyRun {
protected:
    void SetUp() override {
        NIHILO_NEEDS_GAME("crazyhouse");
        NIHILO_NEEDS_GAME("italian");
    }
};

TEST_F(DefinedRun, SolvesTicTacToeAndHexapawnAsTheBooksDo) {
    const Solution noughts = solve(three_in_a_row()).value_or(Solution{Outcome::ongoing});
    EXPECT_EQ(noughts.outcome, Outcome::draw);
    EXPECT_EQ(noughts.positions, 5478U);

    const Rules& hexapawn = defined_by(
        "[hexapawn]\nmaxFile = 3\nmaxRank = 3\nking = -\npawn = p\nstartFen = ppp/3/PPP w - - 0 1\n"
        "doubleStep = false\ncastling = false\nqueen = q\npromotionPieceTypes = q\nstalemateValue = loss\n"
        "flagPiece = q\nflagRegionWhite = *3\nflagRegionBlack = *1\n");
    const Solution pawns = solve(hexapawn).value_or(Solution{});
    EXPECT_EQ(pawns.outcome, Outcome::second_wins);
    EXPECT_THAT(pawns.line, testing::SizeIs(6));
}

TEST_F(DefinedRun, SolvesAGameThatAShortLimitOnMovesDecides) {
    const Rules& rules = defined_by(
        "[hurried:chess]\nmaxFile = 3\nmaxRank = 5\nstartFen = 2k/3/3/P2/K2 w - - 0 1\ncastling = false\n"
        "doubleStep = false\npromotionRegionWhite = *5\npromotionPieceTypes = q\nnMoveRule = 2\n");
    EXPECT_EQ(solve(rules).value_or(Solution{Outcome::ongoing}).outcome, Outcome::draw);
}

TEST_F(DefinedRun, FindsAForcedWinAmongTooManyPositionsToList) {
    const Rules& rules = defined_by("[ladder:chess]\nstartFen = 8/6k1/R7/1R6/8/8/PPPPPPPP/4K3 w - - 0 1\n");
    const Solution solution = solve(rules).value_or(Solution{});
    EXPECT_EQ(solution.outcome, Outcome::first_wins);
    EXPECT_EQ(solution.positions, 0U);
    EXPECT_THAT(solution.line, testing::SizeIs(3));
}

TEST_F(DefinedRun, SaysThatAGameIsTrivialEvenIfItLeavesNothingToTrainOn) {
    for (const int length : {2, 1}) {
        const std::string name = std::to_string(length);
        const BootstrapSummary summary =
            bootstrap(three_in_a_row(length), options(name, 1, {"run.scale=0.1", "yardstick.pairs=2"}));
        EXPECT_EQ(summary.generations, 1);
        const Triviality trivial = summary.triviality.value_or(Triviality{});
        EXPECT_THAT(trivial.text, AllOf(HasSubstr("trivially won for White"), HasSubstr("proves")));
        EXPECT_THAT(said_, HasSubstr(trivial.text));
        EXPECT_THAT(read_text(summary.report), HasSubstr("trivially won for White"));
    }
}

TEST_F(DefinedRun, SaysOnceThatTheRecipeLeavesNothingToTrainOn) {
    bootstrap(*require(look_up_game("italian")),
              options("late", 1, {"selfplay.max_plies=1000", "train.first_ply=999"}));
    EXPECT_THAT(said_, HasSubstr("Round 1: no positions to train on"));
    EXPECT_THAT(said_, testing::Not(HasSubstr("Round 2: no positions")));
}

TEST_F(DefinedRun, BlamesAStallOnAStartThatOneSideAlwaysWins) {
    RunLog log{.start = {.start = "random", .rules = "[some]"}};
    log.rounds = {{.generation = 2, .games = 200, .draws = 2, .first_side_wins = 4}};
    log.gates = {{.generation = 1, .tally = {.round = 1}}, {.generation = 2, .tally = {.round = 1}}};
    EXPECT_THAT(diagnose_stall(log), HasSubstr("One side wins 97%"));
    log.rounds[0].first_side_wins = 100;
    EXPECT_THAT(diagnose_stall(log), testing::Not(HasSubstr("One side")));
}

TEST_F(DefinedRun, ResultsSuggestThatAGameIsTrivialOnlyWhenTheyAreOverwhelming) {
    const auto verdict = [&](std::uint64_t first_wins, std::uint64_t draws, std::int64_t gate_draws) {
        RunLog log{.start = {.rules = "[some]"}};
        log.rounds = {{.generation = 1, .games = 1000, .draws = 1000},
                      {.generation = 2, .games = 200, .draws = draws, .first_side_wins = first_wins}};
        log.gates = {{.generation = 1},
                     {.generation = 2, .tally = {.wins = 100 - gate_draws, .draws = gate_draws}}};
        return triviality_of(rules_.info(), log).value_or(Triviality{Outcome::ongoing}).outcome;
    };
    EXPECT_EQ(verdict(190, 0, 0), Outcome::first_wins);
    EXPECT_EQ(verdict(5, 5, 0), Outcome::second_wins);
    EXPECT_EQ(verdict(15, 172, 50), Outcome::draw);
    EXPECT_EQ(verdict(25, 150, 99), Outcome::draw);
    EXPECT_EQ(verdict(25, 150, 80), Outcome::ongoing);
    EXPECT_EQ(verdict(172, 0, 0), Outcome::ongoing);
}

TEST_F(DefinedRun, KeepsItsRulesAndRefusesOthersOfTheSameName) {
    const std::string text = "[tiny:italian]\nmaxFile = 4\nmaxRank = 4\n";
    const Rules& first = defined_by(text);
    bootstrap(first, options("run", 1, {"run.scale=0.2"}));
    const RunFolder files = folder("run");
    const std::string log = read_text(files.log());

    const Rules& changed = defined_by(text + "menCaptureBackward = true\n");
    EXPECT_THAT(input_error([&] { bootstrap(changed, options("run", 2, {"run.scale=0.2"})); }),
                AllOf(HasSubstr("under other rules"), HasSubstr("rules.ini")));
    EXPECT_EQ(read_text(files.log()), log);

    EXPECT_EQ(&files.game_of(files.read_log()), &first);
    EXPECT_TRUE(suits(defined_by(read_text(files.rules())).info().label(), first));
    write_report(files, files.read_log());
    EXPECT_THAT(read_text(files.report()),
                AllOf(HasSubstr("What losing a piece costs"), HasSubstr("maxRank = 4")));
}

TEST_F(DefinedRun, TheRecipeFollowsFromTheRulesAndNotTheName) {
    const auto first_stage = [](const Rules& rules) {
        return stages_of(load_recipe(rules, "default"), rules)[0];
    };
    EXPECT_EQ(first_stage(game_named("atomic")).network.arch, "psqhm-64");
    EXPECT_GT(first_stage(game_named("atomic")).adjudication.draw_plies, 0);
    EXPECT_EQ(first_stage(game_named("crazyhouse")).adjudication.draw_plies, 0);
    EXPECT_EQ(first_stage(game_named("italian")).network.arch, "psq-128");
    EXPECT_EQ(first_stage(game_named("horde")).selfplay.random_plies, 8);
    EXPECT_LE(first_stage(three_in_a_row()).selfplay.random_plies, 3);
    EXPECT_EQ(load_recipe(defined_by("[classic:atomic]"), "default").flattened(),
              load_recipe(game_named("atomic"), "default").flattened());
}

TEST_F(DefinedRun, NoBuiltInGameGetsALargeNetworkWithinMinutes) {
    for (const Rules* rules : all_games()) {
        if (rules->info().definition.empty()) continue;
        for (const Stage& stage : stages_of(load_recipe(*rules, "default"), *rules)) {
            if (stage.from_positions >= 50'000'000) break;
            EXPECT_LE(rules->feature_map(stage.architecture.features)->inputs() * stage.architecture.width,
                      230'000)
                << rules->info().name;
        }
    }
}

TEST_F(DefinedRun, ALeadThatAGameBeginsWithNeitherEndsItNorSpoilsItsOpenings) {
    const Rules& odds =
        defined_by("[odds:chess]\nstartFen = 4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1\n");
    const Evaluation material{.kind = Evaluation::Kind::material};
    Engine counter(odds, material, 0);
    const int lead = counter.evaluate(*odds.start()).value;
    const MoveBudget budget{.depth = 1};
    const Contestant player{"", engine_players(odds, material, budget), budget};
    play_match(odds, player, player,
               {.max_pairs = 5,
                .adjudication = {.win_plies = 2},
                .max_plies = 2,
                .openings = {.max_imbalance = 0},
                .opening_judge = material},
               [&](const GamePair& pair, const MatchTally& /*so_far*/) {
                   EXPECT_EQ(pair[0].ending, Ending::move_limit);
                   EXPECT_NEAR(magnitude(pair[0].choices[0].score).value, lead, 150);
                   return true;
               });
}

TEST(DefaultRunFolder, IsNoDeviceOnWindows) {
    EXPECT_EQ(default_run_folder("console"), "runs/console");
    EXPECT_EQ(default_run_folder("Con"), "runs/_Con");
    EXPECT_EQ(default_run_folder("com1.x"), "runs/_com1.x");
    EXPECT_EQ(default_run_folder("mine."), "runs/mine._");
}

}  // namespace
}  // namespace nihilo
