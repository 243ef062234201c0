#include <set>

#include "protocols/conversation.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

/// Only a1a8 mates.
const std::string back_rank = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n";

class UciEngine : public testing::Test {
protected:
    void SetUp() override { NEEDS_GAME("chess"); }
};

TEST_F(UciEngine, ListsItsOptions) {
    const Lines lines = answers("", "uci\nisready\n");
    EXPECT_THAT(lines.front(), StartsWith("id name Nihilo "));
    Lines names;
    for (const std::string& line : lines_starting(lines, "option")) names.push_back(field(line, "name"));
    EXPECT_THAT(names, ElementsAre("Hash", "Threads", "MultiPV", "Ponder", "Move", "UCI_Chess960",
                                   "UCI_Variant", "VariantPath", "EvalFile", "Level", "Strength", "Seed",
                                   "UCI_ShowWDL", "Raw", "Clear", "UCI_LimitStrength", "UCI_Elo"));
    EXPECT_THAT(Lines(lines.end() - 2, lines.end()), ElementsAre("uciok", "readyok"));
}

TEST_F(UciEngine, TakesTextAsPeopleSaveIt) {
    EXPECT_EQ(answers("",
                      "\xEF\xBB\xBF"
                      "uci\r\n\r\n \t\r\n  position\tstartpos  moves e2e4 \r\nd"),
              answers("", "uci\nposition startpos moves e2e4\nd\n"));
    EXPECT_THAT(answers("", ""), IsEmpty());
}

TEST_F(UciEngine, EveryFormOfGoFindsTheMate) {
    for (const char* limits : {"depth 3", "nodes 2000", "movetime 600000", "mate 1", "wtime 9000000 btime 1",
                               "wtime 9000000 btime 9 winc 5 binc 5 movestogo 3", "infinite", "ponder", ""}) {
        const Lines lines = answers("chess", back_rank + "go " + limits);
        EXPECT_EQ(lines.back(), "bestmove a1a8") << limits;
        EXPECT_EQ(field(lines[lines.size() - 2], "mate"), "1") << limits;
    }
}

TEST_F(UciEngine, MovesAtOnceWithNoTimeLeft) {
    for (const char* clock : {"wtime 0 btime 900000", "wtime -50 winc 900000", "movetime 0", "movetime -1"}) {
        const Lines lines = answers("chess", std::string("go ") + clock);
        EXPECT_TRUE(
            game_named("chess").start()->parse_move(field(lines.back(), "bestmove"), Notation::plain));
        EXPECT_LT(std::stoi(field(lines[lines.size() - 2], "nodes")), 2000) << clock;
    }
}

TEST_F(UciEngine, SearchesOnlyTheMovesGiven) {
    EXPECT_THAT(answers("chess", back_rank + "go searchmoves a1b1 depth 3").back(),
                StartsWith("bestmove a1b1"));
}

TEST_F(UciEngine, SaysWhenThereIsNoMove) {
    EXPECT_THAT(answers("chess", "position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 3"),
                ElementsAre("info depth 0 score mate 0", "bestmove 0000"));
    EXPECT_THAT(answers("chess", "position fen 7k/5Q2/8/8/8/8/8/K7 b - - 0 1\ngo infinite"),
                ElementsAre("info depth 0 score cp 0", "bestmove 0000"));
}

TEST_F(UciEngine, ABadCommandGetsOneErrorAndChangesNothing) {
    const std::string before = "setoption name evalfile value material\n" + back_rank;
    for (const char* command :
         {"xyzzy", "setoption", "setoption name Colour value red", "setoption name Hash value 99999999999999",
          "setoption name Hash value 0", "setoption name Threads value -1",
          "setoption name Ponder value perhaps", "setoption name Level value 11",
          "setoption name EvalFile value /no/such file.nnue"}) {
        const Lines lines = answers("chess", before + command + "\ngo depth 1 searchmoves a1a2");
        ASSERT_THAT(lines, SizeIs(3)) << command;
        EXPECT_THAT(lines[0], StartsWith("info string error: ")) << command;
        EXPECT_EQ(field(lines[1], "cp"),
                  field(answers("chess", before + "go depth 1 searchmoves a1a2")[0], "cp"));
    }
}

TEST_F(UciEngine, ARefusedPositionGetsNoMoveUntilTheNext) {
    const std::string afterwards =
        "\ngo depth 1 searchmoves a1a2\nucinewgame\ngo infinite\n" + back_rank + "go depth 1";
    for (const std::string command :
         {"position", "position fen 8/8/8/8/8/8/8/8 w - - 0 1", "position fen", "position sfen 9",
          "position startpos moves e2e4 e2e4", "position startpos e2e4"}) {
        const Lines lines = answers("chess", (back_rank + command).append(afterwards));
        const auto no_position = StartsWith("info string error: go: there is no position");
        EXPECT_THAT(lines,
                    ElementsAre(StartsWith("info string error: position: "), no_position, "bestmove 0000",
                                no_position, "bestmove 0000", StartsWith("info depth 1 "), "bestmove a1a8"))
            << command;
    }
    EXPECT_THAT(answers("chess", "position\nd").back(), HasSubstr("there is no position"));
}

TEST_F(UciEngine, AStaleCastlingRightIsDroppedWithANote) {
    const std::string odds = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w ";
    const Lines lines =
        answers("chess", "position fen " + odds + "KQkq - 0 1\nd\ngo depth 1 searchmoves e2e4");
    EXPECT_THAT(lines_starting(lines, "info string"),
                ElementsAre(testing::AllOf(StartsWith("info string note: "), HasSubstr("'Q'"))));
    EXPECT_THAT(lines, testing::Contains(odds + "Kkq - 0 1"));
    EXPECT_THAT(lines.back(), StartsWith("bestmove e2e4"));
}

TEST_F(UciEngine, AnErrorIsUtf8WhateverItRepeats) {
    EXPECT_THAT(answers("chess", "caf\xE9\ncaf\xC3\xA9"),
                testing::AllOf(SizeIs(2), testing::Each("info string error: unknown command 'caf\xC3\xA9'")));
}

TEST_F(UciEngine, EvenNoMoveIsHeldWhileItPonders) {
    LiveEngine engine("chess");
    EXPECT_THAT(lines_starting(engine.ask("position\ngo ponder\nisready", "readyok"), "bestmove"), IsEmpty());
    EXPECT_EQ(engine.ask("ponderhit", "bestmove").back(), "bestmove 0000");
}

TEST_F(UciEngine, AFaultyGoGetsOneErrorAndAMove) {
    LiveEngine engine("chess");  // Its input stays open, so an endless search would never answer.
    for (const char* words :
         {"depth", "depth deep", "sideways", "plies 3", "searchmoves h2h4", "depth nodes 2000", "depth 2 3",
          "wtime soon btime later", "ponder movetime x\nponderhit"}) {
        const Lines lines = engine.ask(back_rank + "go " + words, "bestmove");
        EXPECT_THAT(lines_starting(lines, "info string error: go: "), SizeIs(1)) << words;
        EXPECT_EQ(lines.back(), "bestmove a1a8") << words;
    }
    const Lines lines = engine.ask("position startpos\ngo searchmoves e2e5 a2a3 depth 2", "bestmove");
    EXPECT_THAT(lines.front(), testing::AllOf(StartsWith("info string error: "), HasSubstr("e2e5")));
    EXPECT_THAT(lines.back(), StartsWith("bestmove a2a3"));
}

TEST_F(UciEngine, TakesAnyNumberAndAnyPartOfAClock) {
    LiveEngine engine("chess");
    for (const char* words : {"wtime 50.5 btime 50.5", "nodes 99999999999999999999999 depth 2", "winc 10",
                              "movestogo 5", "depth -1"}) {
        const Lines lines = engine.ask(back_rank + "go " + words, "bestmove");
        EXPECT_THAT(lines_starting(lines, "info string"), IsEmpty()) << words;
        EXPECT_EQ(lines.back(), "bestmove a1a8") << words;
    }
}

TEST_F(UciEngine, RunsNoMoreThreadsThanThereAreCores) {
    EngineSetup setup = setup_with("classical");
    setup.cores = 2;
    Session session(game_named("chess"), setup);
    session.set_threads(256);
    EXPECT_EQ(session.engine().threads(), 2);
    EXPECT_THAT(answers("chess", "setoption name Threads value 2\nsetoption name Threads value 256", setup),
                ElementsAre("info string note: the search uses one thread for each core, which makes 2"));
}

TEST_F(UciEngine, AChangeOfVariantKeepsThePosition) {
    NEEDS_GAME("chess960");
    const std::string shuffled = "position fen 4k3/8/8/8/8/8/8/1K5R w H - 0 1\n";
    const auto variant = [](const std::string& on) {
        return "setoption name UCI_Chess960 value " + on + "\n";
    };
    EXPECT_EQ(answers("chess", back_rank + variant("true") + "go depth 1").back(), "bestmove a1a8");
    EXPECT_EQ(answers("chess960", shuffled + variant("false") + "go depth 1").back(), "bestmove 0000");
    EXPECT_THAT(answers("chess", shuffled + variant("true") + "go depth 1"),
                ElementsAre(HasSubstr("UCI_Chess960"), HasSubstr("there is no position"), "bestmove 0000"));
}

TEST_F(UciEngine, AnotherGameIsNotTurnedIntoChess) {
    NEEDS_GAME("connect4");
    const std::string option = "setoption name UCI_Chess960 value ";
    for (const char* flag : {"false\nd", "true\nd"})
        EXPECT_EQ(answers("connect4", option + flag), answers("connect4", "d"));
}

TEST_F(UciEngine, ATableBeyondTheMachineIsRefused) {
    Session session(game_named("chess"), setup_with("classical"));
    EXPECT_THAT(input_error([&] { session.set_table_megabytes(std::int64_t{1} << 40); }),
                HasSubstr("more than"));
    EXPECT_NE(session.engine().search(session.board(), {.depth = 1}).best_move(), MoveCode::none);
}

TEST_F(UciEngine, OptionNamesMatchInAnyCase) {
    const Lines lines = answers("chess",
                                "setoption name multipv value 3\nsetoption name MOVE OVERHEAD value 0\n"
                                "setoption name hash value 1\nsetoption name threads value 2\ngo depth 4");
    EXPECT_THAT(lines_starting(lines, "info string error"), IsEmpty());
    std::set<std::string> first_moves;
    for (std::size_t rank = 0; rank < 3; ++rank)
        first_moves.insert(field(lines_starting(lines, "info depth")[rank], "pv"));
    EXPECT_THAT(first_moves, SizeIs(3));
}

TEST_F(UciEngine, TheLastInfoLineAgreesWithTheMove) {
    for (const char* option : {"Level value 1", "Level value 4", "MultiPV value 4"}) {
        for (const char* limit : {"nodes 1", "nodes 700", "nodes 3000"}) {
            const Lines lines = answers("chess", std::string("setoption name ") + option + "\ngo " + limit);
            EXPECT_EQ(field(lines[lines.size() - 2], "pv"), field(lines.back(), "bestmove"));
            EXPECT_EQ(field(lines[lines.size() - 2], "multipv"), "1");
        }
    }
}

TEST_F(UciEngine, TheSeedDecidesALevelsMoves) {
    const auto moves = [](const std::string& seed) {
        const std::string setup = "setoption name Level value 1\nsetoption name Seed value " + seed;
        return lines_starting(answers("chess", setup + "\ngo\ngo\ngo\ngo"), "bestmove");
    };
    EXPECT_EQ(moves("7"), moves("7"));
    EXPECT_NE(moves("7"), moves("8"));
}

TEST_F(UciEngine, Chess960CastlesOntoTheRook) {
    NEEDS_GAME("chess960");
    const std::string castle = "position fen 4k3/8/8/8/8/8/8/1K5R w H - 0 1\ngo depth 1 searchmoves b1h1";
    EXPECT_THAT(answers("chess", "setoption name UCI_Chess960 value true\n" + castle).back(),
                StartsWith("bestmove b1h1"));
}

TEST_F(UciEngine, AScriptsSearchesEachRunToTheirEnd) {
    const Lines lines = answers("chess", "go depth 7\nisready\n" + back_rank +
                                             "go infinite\nucinewgame\n"
                                             "position startpos moves e2e4\ngo depth 7\n");
    const Lines moves = lines_starting(lines, "bestmove");
    ASSERT_THAT(moves, SizeIs(3));
    EXPECT_EQ(moves[1], "bestmove a1a8");
    EXPECT_THAT(lines_starting(lines, "readyok"), SizeIs(1));
    EXPECT_EQ(field(*(std::ranges::find(lines, moves[0]) - 1), "depth"), "7");
    EXPECT_EQ(field(lines[lines.size() - 2], "depth"), "7");
}

TEST_F(UciEngine, QuitAndStopEndEvenAVeryLongSearch) {
    EXPECT_THAT(LiveEngine("chess").ask("go depth 100\nquit\nisready", "readyok").back(),
                StartsWith("bestmove"));
    EXPECT_THAT(lines_starting(answers("chess", "go depth 100\ngo depth 100\nstop"), "bestmove"), SizeIs(2));
    EXPECT_THAT(answers("chess", "stop\nponderhit\nquit\nisready"), IsEmpty());
}

TEST_F(UciEngine, HoldsItsMoveUntilAStopOrAPonderHit) {
    LiveEngine engine("chess");
    for (const auto& [go, release] : {std::pair{"go infinite depth 2", "stop"},
                                      {"go ponder depth 2", "stop"},
                                      {"go ponder depth 2 wtime 9000", "ponderhit"}}) {
        engine.ask(back_rank + go, "info depth 2");
        EXPECT_THAT(engine.ask("isready", "readyok"), ElementsAre("readyok"));
        EXPECT_EQ(engine.ask(release, "bestmove").back(), "bestmove a1a8");
    }
}

TEST_F(UciEngine, TheClockRunsOnlyFromThePonderHit) {
    LiveEngine engine("chess");
    const Lines pondering =
        engine.ask("setoption name Threads value 2\ngo ponder wtime 0 btime 0", "info depth 7");
    EXPECT_THAT(lines_starting(pondering, "bestmove"), IsEmpty());
    EXPECT_THAT(engine.ask("ponderhit", "bestmove").back(), HasSubstr(" ponder "));
}

}  // namespace
}  // namespace nihilo
