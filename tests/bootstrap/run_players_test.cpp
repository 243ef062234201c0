// Runs whose games an outside engine plays, or that begin them at a book's openings.
#include <gmock/gmock.h>

#include "bootstrap/tiny_run.h"
#include "data/foreign_networks.h"
#include "data/games_file.h"
#include "players/engine_player.h"
#include "players/nets.h"
#include "support/boards.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class OutsideRun : public TinyRun {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("chess"); }

    static std::string own_engine(const std::string& game = "chess") {
        return "cmd=" NIHILO_PROGRAM ",arg=engine,arg=" + game;
    }
    /// It takes any network, and then does `deed` when it is asked to move.
    std::string mock_engine(const std::string& deed) const {
        return "cmd=" NIHILO_MOCK_ENGINE ",proto=hub,net-option=file,net-check=false,dir=" +
               scratch_.path().string() + ",arg=" + deed;
    }
    BootstrapSummary run(const std::string& name, const std::string& player,
                         std::vector<std::string> more = {}) {
        more.insert(more.begin(), {"run.player=" + player, "run.scale=0.1", "selfplay.nodes=50",
                                   "gate.max_plies=6", "selfplay.max_plies=30"});
        return bootstrap(chess(), options(name, 1, more));
    }
    static const Rules& chess() { return game_named("chess"); }
};

TEST_F(OutsideRun, IsRepeatableAndSaysWhereItsKnowledgeCameFrom) {
    const std::string player = own_engine() + ",option.Hash=1";
    const BootstrapSummary summary = run("a run", player);
    run("again", player);
    EXPECT_EQ(weights("a run", 1), weights("again", 1));
    EXPECT_THAT(said_, HasSubstr("It gets each network as network.nnue, through its option EvalFile"));
    EXPECT_EQ(read_network(folder("a run").network(1)).lineage.origin, Origin::imported);
    EXPECT_TRUE(read_network(summary.exported_best) == read_network(summary.best));
    EXPECT_FALSE(std::filesystem::exists(folder("a run").exported()));
}

TEST_F(OutsideRun, TheEnginePlaysWithTheNetworkAndScoresInItsUnits) {
    NIHILO_NEEDS_GAME("english");
    const Rules& rules = game_named("english");
    const OutsideEngine engine = parse_outside_engine(own_engine("english"), rules.info().protocol);
    const MoveBudget budget{.depth = 3};
    for (const std::string net : {"default", "random"}) {
        const Evaluation evaluation = find_evaluation(net, rules);
        const auto ours = engine_players(rules, evaluation, budget)();
        const auto theirs =
            players_with(rules, engine, plan_handover(rules, engine), *evaluation.network, scratch_.path())();
        for_random_boards(rules, 20, [&](const Board& board) {
            if (board.legal_moves().size() == 1) return;
            ours->begin_game();
            theirs->begin_game();
            const int score = ours->choose(board, budget).score.value;
            EXPECT_NEAR(theirs->choose(board, budget).score.value, score, 5 + std::abs(score) / 10.0) << net;
        });
    }
}

TEST_F(OutsideRun, RefusesAnEngineThatDoesNotTakeTheNetworkBeforeAnyGame) {
    EXPECT_THAT(input_error([&] { run("run", own_engine() + ",net-file=quantised.bin"); }),
                AllOf(HasSubstr("psq-16 network as quantised.bin"), HasSubstr("not a Nihilo network")));
    // A button drops its value, so the engine plays on with its own network.
    EXPECT_THAT(input_error([&] { run("run", own_engine() + ",net-option=Clear Hash"); }),
                AllOf(HasSubstr("through its option Clear Hash"), HasSubstr("scores do not follow")));
    EXPECT_THAT(input_error([&] { run("run", own_engine() + ",net-option=Weights"); }),
                HasSubstr("has no option 'Weights'"));
    EXPECT_THAT(input_error([&] { run("run", own_engine() + ",option.evalfile=x"); }),
                HasSubstr("leave out option.evalfile"));
    EXPECT_THAT(
        input_error([&] { run("run", "cmd=" NIHILO_MOCK_ENGINE ",dir=" + scratch_.path().string()); }),
        HasSubstr("declares no option for a network"));
    EXPECT_THAT(input_error([&] { run("run", own_engine(), {"run.start=classical"}); }),
                HasSubstr("only be handed networks"));
    EXPECT_FALSE(folder("run").has_run());
    EXPECT_FALSE(folder("run").has_other_files());
}

TEST_F(OutsideRun, RefusesALaterStepsShapeThatTheFormatCannotHold) {
    const BootstrapOptions late =
        with_recipe(options("run", 1, {"run.player=" + mock_engine("crash")}),
                    "network.arch = 'psq-16'\n[[step]]\nnetwork.arch = 'psq-16-8'\n");
    EXPECT_THAT(input_error([&] { bootstrap(chess(), late); }),
                HasSubstr("cannot hold this chess psq-16-8 network"));
    EXPECT_FALSE(folder("run").has_run());
}

TEST_F(OutsideRun, KeepsTheBuiltInStepsFromChangingTheEnginesArchitecture) {
    const std::vector<Stage> stages =
        stages_of(load_recipe(chess(), "default", {"run.player=cmd=x"}), chess());
    ASSERT_GT(stages.size(), 1U);
    EXPECT_EQ(stages.back().network.arch, stages.front().network.arch);
    EXPECT_EQ(stages.front().selfplay.nodes, 500);
}

TEST_F(OutsideRun, StopsWithTheCauseWhenTheEngineCrashesOrHangs) {
    EXPECT_THAT([&] { run("crash", mock_engine("crash")); },
                testing::ThrowsMessage<EngineFailure>(
                    AllOf(HasSubstr("Mock 1.0 failed: crash"), HasSubstr("same command resumes"))));
    EXPECT_THAT([&] { run("hang", mock_engine("hang") + ",grace=0.5s"); },
                testing::ThrowsMessage<EngineFailure>(HasSubstr("time-out")));

    const Path exported = folder("crash").exported_best("quantised.bin");
    const Network handed = read_network_as(exported, input_format(exported, "", &chess()));
    EXPECT_TRUE(handed.feature_weights == read_network(folder("crash").best()).feature_weights);
    EXPECT_EQ(folder("crash").read_log().start.knobs.at("network.score_scale"), "400")
        << "as bullet's engines have it";
}

TEST_F(OutsideRun, BeginsItsGamesAtABookThatMayNotChange) {
    const std::string opening = "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1";
    const std::vector<std::string> knobs{"run.book=" + scratch_.file("book.epd", opening + "\n").string()};
    run("run", "", knobs);
    const auto games = open_games(folder("run").data(folder("run").read_log().rounds.at(0).files.at(0)));
    std::vector<GameRecord> records;
    games->read(games->blocks().front(), records);
    EXPECT_TRUE(std::ranges::equal(records.at(0).start, board_at("chess", opening)->pack()));
    EXPECT_EQ(games->origin(), Origin::imported);

    scratch_.file("book.epd", "e2e4\n");
    EXPECT_THAT(input_error([&] { run("run", "", knobs); }), HasSubstr("no longer has the openings"));
}

TEST_F(OutsideRun, TakesTheFirstPliesOfABookOfWholeGames) {
    const std::string book = "run.book=" + scratch_.file("book.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n").string();
    EXPECT_THAT(input_error([&] { run("whole", "", {book}); }), HasSubstr("--book-plies"));
    run("cut", "", {book, "run.book_plies=2"});
    const auto games = open_games(folder("cut").data(folder("cut").read_log().rounds.at(0).files.at(0)));
    std::vector<GameRecord> records;
    games->read(games->blocks().front(), records);
    const auto opening =
        board_at("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "f2f3 e7e5");
    EXPECT_TRUE(std::ranges::equal(records.at(0).start, opening->pack()));
}

}  // namespace
}  // namespace nihilo
