#include "players/outside_player.h"

#include <gmock/gmock.h>

#include <atomic>

#include "players/named_player.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class OutsidePlayers : public testing::Test {
protected:
    void SetUp() override {
        for (const char* game : {"chess", "chess960", "international", "english", "shogi"}) {
            NIHILO_NEEDS_GAME(game);
        }
    }

    NamedPlayer mock(std::string_view game, const std::string& fields, const MoveBudget& typical = {}) const {
        return find_player("cmd=" NIHILO_MOCK_ENGINE ",dir=" + folder.path().string() + "," + fields,
                           game_named(game), typical);
    }

    /// Plays one move of a game that then counts as won by the first side.
    Choice choice_at(const Board& board, const std::string& fields,
                     const MoveBudget& budget = {.depth = 3}) const {
        const auto player = mock(board.rules().info().name, fields, budget).players();
        player->begin_game();
        const Choice choice = player->choose(board, budget);
        player->end_game(Outcome::first_wins, board.mover());
        return choice;
    }

    /// The message of the forfeit, which must be of that kind.
    std::string forfeit_in(std::string_view game, const std::string& fields, Forfeit::Kind kind) const {
        try {
            choice_at(*board_at(game, ""), fields, {.milliseconds = 1});
        } catch (const Forfeit& forfeit) {
            EXPECT_EQ(forfeit.kind, kind);
            return forfeit.what();
        }
        return "no forfeit";
    }

    std::string refusal_of(const std::string& fields, std::string_view game = "chess") const {
        return input_error([&] { mock(game, fields); });
    }

    std::string heard() const { return read_text(folder / "heard.txt"); }

    ScratchFolder folder;
};

MoveBudget on_clocks(Clock first, Clock second) {
    return {.clocks = std::array{first, second}};
}

TEST_F(OutsidePlayers, UciGetsTheGameAndGivesItsMainLine) {
    const auto board = board_at("chess", "", "e2e4");
    const Choice choice =
        choice_at(*board,
                  "arg=info depth 7 score cp -25 nodes 900 pv e7e5,arg=\xFF\x01 garbage,arg=info score,"
                  "arg=info depth 7 multipv 2 score cp -90,arg=info string score cp 1 nodes 9999,"
                  "arg=info depth 8 score cp 40 lowerbound nodes 1000,arg=bestmove e7e5 ponder g1f3",
                  on_clocks({8000, 80, 0, 9}, {7000, 80, 0, 10}));
    EXPECT_EQ(board->move_text(choice.move, Notation::plain), "e7e5");
    EXPECT_EQ(choice.score, Score(-25));
    EXPECT_EQ(choice.depth, 7);
    EXPECT_EQ(choice.nodes, 1000);
    EXPECT_THAT(heard(), HasSubstr("ucinewgame\nisready\nisready\nposition startpos moves e2e4\n"
                                   "go wtime 8000 btime 7000 winc 80 binc 80 movestogo 10\n"));
}

TEST_F(OutsidePlayers, MateCountsMovesInUciAndPliesInUsi) {
    const auto score = [&](std::string_view game, const std::string& text) {
        return choice_at(*board_at(game, ""), "arg=info score " + text + ",arg=bestmove resign").score;
    };
    EXPECT_EQ(score("chess", "mate 3"), win_in(Ply(5)));
    EXPECT_EQ(score("chess", "mate -3"), loss_in(Ply(6)));
    EXPECT_EQ(score("chess", "cp 99999999999"), max_evaluation);
    EXPECT_EQ(score("shogi", "mate 3"), win_in(Ply(3)));
    EXPECT_EQ(score("shogi", "mate -"), -slowest_mate);
}

TEST_F(OutsidePlayers, Chess960IsAnnouncedAndCastlesOntoTheRook) {
    choice_at(*board_at("chess960", "4k3/8/8/8/8/8/8/1R2K3 w B - 0 1", "e1b1"), "arg=bestmove e8e7",
              MoveBudget::soft(50));
    EXPECT_THAT(heard(),
                AllOf(HasSubstr("setoption name UCI_Chess960 value true\n"),
                      HasSubstr("position fen 4k3/8/8/8/8/8/8/1R2K3 w B - 0 1 moves e1b1\ngo nodes 50\n")));
}

TEST_F(OutsidePlayers, UsiGetsItsOwnClocksAndTheResult) {
    const auto board = board_at("shogi", "", "7g7f");
    EXPECT_EQ(
        choice_at(*board, "arg=bestmove resign,option.USI_Hash=8", on_clocks({0, 0, 500}, {20, 0, 500})).move,
        MoveCode::none);
    choice_at(*board, "arg=bestmove 3c3d", on_clocks({1000, 100}, {900, 100}));
    EXPECT_THAT(heard(), AllOf(HasSubstr("isready\nusinewgame\nposition startpos moves 7g7f\n"
                                         "go btime 0 wtime 20 byoyomi 500\ngameover lose\n"),
                               HasSubstr("go btime 900 wtime 800 binc 100 winc 100\n")));
}

TEST_F(OutsidePlayers, HubGetsItsVariantAndScoresInMen) {
    const auto board = board_at("international", "", "32-28 19-23");
    const Choice choice = choice_at(*board,
                                    "option.file=a b,arg=info depth=9 score=-0.35 nodes=77 pv=\"a b\","
                                    "arg=done move=28x19x23 ponder=14x23x19",
                                    on_clocks({8000, 80}, {1, 80}));
    EXPECT_EQ(board->move_text(choice.move, Notation::plain), "28x19");
    EXPECT_EQ(choice.score, Score(-35));
    EXPECT_EQ(choice.nodes, 77);
    EXPECT_THAT(
        heard(),
        AllOf(HasSubstr("set-param name=variant value=normal\nset-param name=book value=false\n"
                        "set-param name=move-overhead value=0\nset-param name=file value=\"a b\"\ninit\n"),
              HasSubstr("w moves=\"32-28 19-23\"\nlevel time=7.920 inc=0.080\ngo think\n")));
    EXPECT_EQ(choice_at(*board, "arg=info score=99.93,arg=done move=28x19x23").score, win_in(Ply(7)));
    EXPECT_THAT(refusal_of("", "english"), HasSubstr("'english' is not one of killer, normal"));
}

TEST_F(OutsidePlayers, FairOptionsGiveWayToTheUsers) {
    choice_at(*board_at("chess", ""), "arg=bestmove e2e4,option.threads=2,option.Style=very wild",
              {.milliseconds = 20});
    EXPECT_THAT(heard(),
                AllOf(HasSubstr("setoption name Move Overhead value 2\nsetoption name OwnBook value false\n"
                                "setoption name Threads value 2\nsetoption name Style value Very Wild\n"),
                      Not(HasSubstr("Threads value 1")), HasSubstr("go movetime 20\n")));
}

TEST_F(OutsidePlayers, ReservesAreLoweredUnderEveryLimit) {
    for (const MoveBudget& budget :
         {MoveBudget{.depth = 3}, MoveBudget{.hard_nodes = 100}, MoveBudget{.milliseconds = 20},
          on_clocks({0, 0, 1000}, {0, 0, 1000}), on_clocks({900, 10}, {900, 10})}) {
        std::filesystem::remove(folder / "heard.txt");
        choice_at(*board_at("chess", ""), "arg=bestmove e2e4", budget);
        choice_at(*board_at("shogi", ""), "arg=bestmove 7g7f", budget);
        choice_at(*board_at("international", ""), "arg=done move=32-28", budget);
        for (const char* setting :
             {"Move Overhead value 2\n", "NetworkDelay value 0\n", "NetworkDelay2 value 0\n",
              "MinimumThinkingTime value 1\n", "Byoyomi_Margin value 0\n",
              "RoundUpToFullSecond value false\n", "BookFile value no_book\n", "PvInterval value 0\n",
              "USI_Ponder value false\n", "move-overhead value=0\n"}) {
            EXPECT_THAT(heard(), HasSubstr(setting));
        }
    }
}

TEST_F(OutsidePlayers, AnEngineWhoseReserveWasTakenGetsAMargin) {
    EXPECT_EQ(mock("chess", "").players()->time_margin(), 100);
    EXPECT_EQ(mock("chess", "option.Move Overhead=30").players()->time_margin(), 0);
}

TEST_F(OutsidePlayers, UnderByoyomiANetworkGetsTheSameMargin) {
    const auto player = find_player("material", game_named("shogi"), {}).players();
    for (const auto& [clock, margin] : {std::pair{Clock{.byoyomi = 1}, 100}, {Clock{.remaining = 1}, 0}}) {
        player->choose(*board_at("shogi", ""), on_clocks(clock, clock));
        EXPECT_EQ(player->time_margin(), margin);
    }
}

TEST_F(OutsidePlayers, OnlyAnExactScoreOfTheMainLineCounts) {
    for (const auto& [game, move] : {std::pair{"chess", "e2e4"}, {"shogi", "7g7f"}}) {
        for (const std::string line :
             {"info depth 9 score cp 900 lowerbound", "info score mate -2 upperbound",
              "info score cp 900 nodes 5 lowerbound", "info depth 0 score mate 0", "info score mate -0",
              "info multipv 2 score cp 900", "info string score cp 900", "info currmove a2a3 score cp 900",
              "information: score cp 900", "info score cp nan"}) {
            const std::string last = "arg=" + line + ",arg=bestmove " + move;
            EXPECT_EQ(choice_at(*board_at(game, ""), last).score, no_score) << line;
            EXPECT_EQ(choice_at(*board_at(game, ""), "arg=info score cp 12," + last).score, Score(12))
                << line;
        }
    }
    for (const std::string score : {"100", "-100.00", "327.67", "none"}) {
        EXPECT_EQ(
            choice_at(*board_at("international", ""), "arg=info score=" + score + ",arg=done move=32-28")
                .score,
            no_score);
    }
}

TEST_F(OutsidePlayers, AScoreThatComesAfterItsMoveIsNotTheNextMoves) {
    for (const auto& [game, script] : {std::pair{"chess", "arg=bestmove e2e4,arg=late:info score cp 900"},
                                       {"shogi", "arg=bestmove 7g7f,arg=late:info score cp 900 pv 3c3d"},
                                       {"international", "arg=done move=32-28,arg=late:info score=9"}}) {
        const auto player = mock(game, script).players();
        player->begin_game();
        for (int times = 0; times < 2; ++times)
            EXPECT_EQ(player->choose(*board_at(game, ""), {.depth = 1}).score, no_score) << game;
    }
}

TEST_F(OutsidePlayers, ALinePastTheLimitIsACrash) {
    EXPECT_THAT(forfeit_in("chess", "arg=ramble", Forfeit::Kind::crash),
                HasSubstr("a line of more than 1 MB"));
}

TEST_F(OutsidePlayers, AStopEndsTheWaitForAMove) {
    std::atomic<bool> stop = false;
    const auto player = find_player("cmd=" NIHILO_MOCK_ENGINE ",arg=hang,dir=" + folder.path().string(),
                                    game_named("chess"), {}, Foreign::refuse, StopToken(stop))
                            .players();
    stop = true;
    EXPECT_THROW(player->choose(*board_at("chess", ""), {.depth = 1}), Interrupted);
}

TEST_F(OutsidePlayers, GoesByItsOwnNameUnlessGivenOne) {
    EXPECT_EQ(mock("chess", "").name, "Mock 1.0");
    EXPECT_EQ(mock("international", "").name, "Mock 1.0");
    EXPECT_EQ(mock("chess", "name=a\\,b=c").name, "a,b=c");
    EXPECT_EQ(mock("chess", "").origin, Origin::imported);
    EXPECT_EQ(find_player("classical", game_named("chess"), {}).origin, Origin::classical);
}

TEST_F(OutsidePlayers, ANonsenseMoveIsReportedWithThePosition) {
    constexpr Forfeit::Kind illegal = Forfeit::Kind::illegal_move;
    EXPECT_THAT(forfeit_in("chess", "arg=bestmove c3c3", illegal),
                StartsWith("illegal move 'c3c3', in rnbqkbnr/"));
    EXPECT_THAT(forfeit_in("chess", "arg=bestmove", illegal), StartsWith("illegal move ''"));
    EXPECT_THAT(forfeit_in("shogi", "arg=bestmove win", illegal), HasSubstr("false declaration"));
    EXPECT_THAT(forfeit_in("international", "arg=done move=32-23", illegal), HasSubstr("'32-23', in W:"));
}

TEST_F(OutsidePlayers, ACrashIsReportedWithItsLastWords) {
    EXPECT_THAT(forfeit_in("chess", "arg=crash", Forfeit::Kind::crash),
                AllOf(HasSubstr("status 9"), HasSubstr("out of ideas")));
    EXPECT_THAT(forfeit_in("international", "arg=error message=\"bad pos\"", Forfeit::Kind::crash),
                HasSubstr("'bad pos'"));
}

TEST_F(OutsidePlayers, SilenceAndEndlessTalkAreTimeOuts) {
    for (const std::string deed : {"hang", "flood"}) {
        EXPECT_THAT(forfeit_in("chess", "grace=0.4,arg=" + deed, Forfeit::Kind::time_out),
                    StartsWith("time-out: no answer to 'go movetime 1'"));
    }
}

TEST_F(OutsidePlayers, StartsAgainAfterAForfeit) {
    const auto player = mock("chess", "arg=bestmove e7e5").players();
    player->begin_game();
    EXPECT_THROW(player->choose(*board_at("chess", ""), {}), Forfeit);
    player->end_game(Outcome::second_wins, Side::first);
    std::filesystem::remove(folder / "heard.txt");
    player->begin_game();
    EXPECT_NE(player->choose(*board_at("chess", "", "e2e4"), {}).move, MoveCode::none);
    EXPECT_THAT(heard(), StartsWith("uci\nsetoption name Threads value 1\n"));
}

TEST_F(OutsidePlayers, AnEngineThatCannotPlayIsAnErrorAndNotALoss) {
    const auto error = [](const std::string& text) {
        return input_error([&] { find_player(text, game_named("chess"), {}); });
    };
    EXPECT_THAT(error("cmd=no-such-engine"), HasSubstr("not on PATH"));
    EXPECT_THAT(refusal_of("arg=leave"),
                HasSubstr("failed its uci handshake: crash: the engine exited with status 1"));
    EXPECT_THAT(refusal_of("arg=mute,grace=0.02"), HasSubstr("handshake: time-out"));
    EXPECT_THAT(refusal_of("option.Hash=1"),
                HasSubstr("no option 'Hash'; it declares Threads, Move Overhead"));
    EXPECT_THAT(refusal_of("option.Threads=9"), HasSubstr("'9' is not a number from 1 to 8"));
    EXPECT_THAT(refusal_of("option.OwnBook=maybe"), HasSubstr("not one of true, false"));
}

TEST_F(OutsidePlayers, ABadDescriptionNamesItsField) {
    EXPECT_THAT(refusal_of("args=1"), HasSubstr("'args' is not cmd"));
    EXPECT_THAT(refusal_of("proto=xboard"), HasSubstr("'xboard' is not uci"));
    EXPECT_THAT(refusal_of("name=a,b"), HasSubstr("'b' is not KEY=VALUE"));
    EXPECT_THAT(refusal_of("cmd=other"), HasSubstr("'cmd' is given twice"));
    EXPECT_THAT(refusal_of("option.Style=a\nquit"), HasSubstr("line break"));
}

}  // namespace
}  // namespace nihilo
