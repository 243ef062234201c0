#include "protocols/terminal_game.h"

#include <fmt/core.h>

#include "protocols/board_text.h"
#include "protocols/conversation.h"
#include "protocols/input_line.h"
#include "protocols/saved_game.h"
#include "support/scratch.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

std::string transcript(const Board& start, const std::string& typed, Side person = Side::first) {
    std::istringstream input(typed);
    std::ostringstream output;
    play_in_terminal(start, setup_with("classical", 2), {.person = person, .milliseconds = 20}, input,
                     output);
    return output.str();
}

TEST(TerminalGame, EveryGameTakesBothNotationsAndUndoesAWholeTurn) {
    for (const Rules* rules : all_games()) {
        const auto board = rules->start();
        for (const Notation notation : {Notation::plain, Notation::record}) {
            const std::string move = board->move_text(board->legal_moves()[0], notation);
            const std::string text = transcript(*board, move + "\r\nundo\r\nfen\r\n");
            EXPECT_THAT(text, HasSubstr(std::string(rules->info().side_names[1]) + " plays "));
            EXPECT_THAT(text, HasSubstr("> " + board->position_text(Notation::plain) + "\n"));
        }
    }
}

TEST(TerminalGame, TheEngineOpensWhenThePersonIsSecond) {
    NEEDS_GAME("chess");
    const std::string text = transcript(*board_at("chess", ""), "undo\nquit\nhelp", Side::second);
    EXPECT_THAT(text, HasSubstr("White plays "));
    EXPECT_THAT(text, HasSubstr("h  g  f"));
    EXPECT_THAT(text, HasSubstr("no move to take back"));
    EXPECT_THAT(text, Not(HasSubstr("list the legal moves")));
}

TEST(TerminalGame, PlaysToTheEndAndStartsAgain) {
    NEEDS_GAME("chess");
    const std::string fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    const std::string text =
        transcript(*board_at("chess", ""), "fen " + fen + "\nhint\nmoves\nRa8#\nKe2\nnew\nfen\nside black");
    for (const char* expected : {"Try a1a8 (Ra8#).", "a1a2 a1a3", "White wins: checkmate.",
                                 "The game is over", "White plays a1a8"}) {
        EXPECT_THAT(text, HasSubstr(expected));
    }
    EXPECT_THAT(text, HasSubstr("> " + fen));
}

TEST(TerminalGame, AMistakeIsNamedAndChangesNothing) {
    NEEDS_GAME("chess");
    const auto board = board_at("chess", "");
    const std::string text = transcript(*board, "e2e5\nfen rubbish\nside green\nlevel 12\nlevel\nfen");
    for (const char* expected : {"e2e5", "'green' is not a side", "from 1 to 10", "Level 2."}) {
        EXPECT_THAT(text, HasSubstr(expected));
    }
    EXPECT_THAT(text, HasSubstr(board->position_text(Notation::plain)));
}

TEST(TerminalGame, EveryGameIsSavedAndLoadedWithItsMoves) {
    for (const Rules* rules : all_games()) {
        const ScratchFolder folder;
        const std::string file = (folder / "my game 2").string();
        const auto board = rules->start();
        const std::string move = board->move_text(board->legal_moves()[0], Notation::plain);
        EXPECT_THAT(transcript(*board, fmt::format("save {0}\n{1}\nsave {0}", file, move)),
                    Not(HasSubstr("--force")));
        const LoadedGame loaded = load_game(file, *rules);
        ASSERT_EQ(loaded.board->moves().size(), 2U);
        EXPECT_EQ(loaded.board->moves()[0], board->legal_moves()[0]);
        EXPECT_THAT(transcript(*board, fmt::format("load {}\nfen\nundo\nfen", file)),
                    testing::AllOf(HasSubstr("> " + loaded.board->position_text(Notation::plain)),
                                   HasSubstr("> " + board->position_text(Notation::plain))));
    }
}

TEST(TerminalGame, SavingLosesNothingUnasked) {
    NEEDS_GAME("chess");
    const ScratchFolder folder;
    const std::string games = "[White \"A\"] 1. e4 {mine} *\n[White \"B\"] 1. d4 Nf6 2. c4 *\n1. e4 e4";
    const std::string file = folder.file("games.pgn", games).string();
    const std::string text =
        transcript(*board_at("chess", ""),
                   fmt::format("load {0} 4\nload {0} 3\nload '{0}' 2\nsave {0}\nsave {0}.csa\nsave", file));
    for (const char* expected : {"no game 4", "line 3: 'e4'", "Loaded game 2 of 3", "Black to move",
                                 "--force", "not .csa", "Name a file"})
        EXPECT_THAT(text, HasSubstr(expected));
    EXPECT_EQ(read_text(file), games);

    transcript(*board_at("chess", "", "f2f3 e7e5 g2g4"), fmt::format("side black\nsave --force {}", file));
    EXPECT_THAT(read_text(file), HasSubstr("[White \"Nihilo level 2\"]\n[Black \"Human\"]"));
    EXPECT_THAT(transcript(*board_at("chess", ""), "save " + file), HasSubstr("--force"));
}

TEST(TerminalGame, AFinishedGameKeepsItsResultAndItsPlayersSides) {
    NEEDS_GAME("chess");
    const ScratchFolder folder;
    const std::string file = (folder / "won.pgn").string();
    transcript(*board_at("chess", "", "f2f3 e7e5 g2g4"), "Qh4#\nsave " + file, Side::second);
    EXPECT_THAT(transcript(*board_at("chess", ""), fmt::format("load {0}\nsave {0}", file)),
                HasSubstr("Saved in"));
    EXPECT_THAT(read_text(file), HasSubstr("[Black \"Human\"]\n[Result \"0-1\"]"));
}

TEST(TerminalGame, StrengthIsSetByLevelOrRating) {
    NEEDS_GAME("chess");
    NEEDS_GAME("shogi");
    EXPECT_THAT(
        transcript(*board_at("chess", ""), "level 3.5\nelo 1800\nelo 9000"),
        testing::AllOf(HasSubstr("Level 3.5."), HasSubstr("about 1800 Elo"), HasSubstr("'9000' is not")));
    EXPECT_THAT(transcript(*board_at("shogi", ""), "elo 1800"), HasSubstr("no Elo ratings"));
}

TEST(TerminalGame, AStaleCastlingRightIsDroppedWithANote) {
    NEEDS_GAME("chess");
    EXPECT_THAT(transcript(*board_at("chess", ""), "fen 4k3/8/8/8/8/8/8/R3K3 w KQ - 0 1\nfen"),
                testing::AllOf(HasSubstr("Note: castling"), HasSubstr("R3K3 w Q - 0 1")));
}

TEST(TerminalGame, ALinePastTheLimitIsRefusedWhole) {
    NEEDS_GAME("chess");
    const auto board = board_at("chess", "");
    const std::string text =
        transcript(*board, "e2e4" + std::string(max_input_line_bytes, ' ') + "d2d4\nfen");
    EXPECT_THAT(text, HasSubstr("limit of 1 MB\n> " + board->position_text(Notation::plain)));
}

TEST(BoardText, NamesFilesAndRanksRoundTheEdge) {
    NEEDS_GAME("chess");
    const auto board = board_at("chess", "", "e2e4");
    EXPECT_THAT(board_text(*board), StartsWith(" 8  r  n  b  q  k  b  n  r\n"));
    EXPECT_THAT(board_text(*board), testing::EndsWith("\n    a  b  c  d  e  f  g  h\n"));
    EXPECT_THAT(board_text(*board, {.flipped = true}), HasSubstr(" 4  .  .  .  P  .  .  .  .\n"));
    EXPECT_THAT(board_text(*board, {.colour = true}), HasSubstr("\x1B["));
}

TEST(BoardText, ShowsHands) {
    NEEDS_GAME("shogi");
    const std::string text = board_text(*board_at("shogi", "4k4/9/9/9/9/9/9/9/4K4 b G2Pr 1"));
    EXPECT_THAT(text, StartsWith(" White holds r\n a "));
    EXPECT_THAT(text, testing::EndsWith("9  8  7  6  5  4  3  2  1\n Black holds G Px2\n"));
}

TEST(BoardText, GivesAKeyToNumberedSquares) {
    NEEDS_GAME("international");
    EXPECT_THAT(board_text(*board_at("international", "")),
                testing::EndsWith("46    47    48    49    50\n"));
}

}  // namespace
}  // namespace nihilo
