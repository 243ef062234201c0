#include "protocols/conversation.h"

namespace nihilo {
namespace {

/// Only G*5b mates.
const std::string head_gold = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
const std::string entered_king = "position sfen K8/RBGGSSLL1/PP7/9/9/9/9/9/7k1 b 10P 1\n";

class UsiEngine : public testing::Test {
protected:
    void SetUp() override { NEEDS_GAME("shogi"); }
};

TEST_F(UsiEngine, PlaysAGameAsShogiHomeStartsOne) {
    const Lines lines =
        answers("",
                "usi\r\nsetoption name USI_Hash value 2\r\nsetoption name USI_Ponder value true\r\n"
                "setoption name EvalFile value <empty>\r\nisready\r\nusinewgame\r\n" +
                    head_gold + "\r\ngo btime 0 wtime 0 byoyomi 600000\r\n");
    EXPECT_THAT(lines_starting(lines, "usiok"), SizeIs(1));
    EXPECT_THAT(lines_starting(lines, "info string"), IsEmpty());
    EXPECT_EQ(lines.back(), "bestmove G*5b");
    for (const std::string& line : lines_starting(lines, "option")) EXPECT_EQ(split_words(line)[3], "type");
}

TEST_F(UsiEngine, CountsAMateInPlies) {
    const Lines lines = answers("shogi", "position sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 3G 1\ngo depth 8");
    EXPECT_EQ(field(lines[lines.size() - 2], "mate"), "3");
}

TEST_F(UsiEngine, SpendsTheMoversOwnTimeIncrementAndByoyomi) {
    const auto depth_reached = [](const std::string& moves, const std::string& clock) {
        const Lines lines = answers("shogi", "position startpos moves " + moves + "\ngo depth 7 " + clock);
        return std::stoi(field(lines[lines.size() - 2], "depth"));
    };
    EXPECT_EQ(depth_reached("", "btime 90000000 wtime 0"), 7);
    EXPECT_LT(depth_reached("7g7f", "btime 90000000 wtime 0"), 7);
    EXPECT_EQ(depth_reached("7g7f", "btime 0 wtime 0 binc 0 winc 9000000"), 7);
    EXPECT_EQ(depth_reached("", "btime 0 wtime 0 byoyomi 9000000"), 7);
}

TEST_F(UsiEngine, ResignsWhenMatedAndDeclaresWhenItMay) {
    EXPECT_THAT(answers("shogi", head_gold + " moves G*5b\ngo byoyomi 100"), ElementsAre("bestmove resign"));
    EXPECT_THAT(answers("shogi", entered_king + "go byoyomi 100"), ElementsAre("bestmove win"));
    LiveEngine engine("shogi");
    EXPECT_THAT(engine.ask(entered_king + "go ponder byoyomi 100\nisready", "readyok"),
                ElementsAre("readyok"));
    EXPECT_THAT(engine.ask("ponderhit", "bestmove"), ElementsAre("bestmove win"));
}

TEST_F(UsiEngine, ResignsAfterARefusedPosition) {
    for (const std::string command :
         {"position startpos moves 7g7f 7g7f", "position sfen 9/9 b - 1", "position fen"}) {
        EXPECT_THAT(answers("shogi", entered_king + command + "\ngo byoyomi 100"),
                    ElementsAre(StartsWith("info string error: position: "),
                                StartsWith("info string error: go: "), "bestmove resign"));
    }
}

TEST_F(UsiEngine, AFaultyGoOrPonderHitGetsAMove) {
    LiveEngine engine("shogi");
    for (const char* words : {"byoyomi", "searchmoves 1a1b", "ponder\nponderhit byoyomi soon"}) {
        const Lines lines = engine.ask(head_gold + "\ngo " + words, "bestmove");
        EXPECT_THAT(lines_starting(lines, "info string error: "), SizeIs(1)) << words;
        EXPECT_EQ(lines.back(), "bestmove G*5b") << words;
    }
}

TEST_F(UsiEngine, StillMovesAfterARepetition) {
    std::string moves;
    for (int times = 0; times < 3; ++times) moves += " 2h3h 8b7b 3h2h 7b8b";
    const auto board = board_at("shogi", "", moves);
    ASSERT_TRUE(board->verdict().over());
    const Lines lines = answers("shogi", "position startpos moves" + moves + "\ngo depth 2");
    EXPECT_TRUE(board->parse_move(field(lines.back(), "bestmove"), Notation::plain));
}

TEST_F(UsiEngine, GameOverAndAPonderHitWithClocksEachGiveOneMove) {
    LiveEngine engine("shogi");
    for (const char* release : {"gameover lose", "ponderhit btime 0 wtime 0 byoyomi 60"}) {
        engine.ask("go ponder", "info depth 2");
        EXPECT_THAT(engine.ask(release, "bestmove").back(), Not(HasSubstr("resign")));
        EXPECT_THAT(engine.ask("gameover draw\nisready", "readyok"), ElementsAre("readyok"));
    }
}

TEST(Usi, DeclaresInAGameThatHasPassedTheMoveLimit) {
    NEEDS_GAME("shogi");
    EXPECT_THAT(answers("shogi", "position sfen K8/RBGGSSLL1/PP7/9/9/9/9/9/7k1 b 10P 601\ngo byoyomi 100"),
                ElementsAre("bestmove win"));
}

}  // namespace
}  // namespace nihilo
