// Each way for a chess-like game to end.
#include <gmock/gmock.h>

#include "games/fairy/inside.h"

namespace nihilo::fairy {
namespace {

/// As in "1-0 checkmate", or "*".
std::string ending(const std::string& section, std::string_view fen, std::string_view moves = "") {
    const SectionBoard board("[game:" + section, fen, moves);
    const Verdict verdict = board->verdict();
    if (!verdict.over()) return "*";
    return std::string(board->rules().info().result_texts[static_cast<int>(verdict.outcome)]) + " " +
           std::string(verdict.reason);
}

std::string times(int count, const std::string& moves) {
    return count == 0 ? "" : moves + " " + times(count - 1, moves);
}

TEST(FairyEndings, MateAndStalemateHaveTheirValues) {
    constexpr auto mated = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1";
    constexpr auto stalemated = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1";
    EXPECT_EQ(ending("chess]", mated), "1-0 checkmate");
    EXPECT_EQ(ending("misere]", mated), "0-1 checkmate");
    EXPECT_EQ(ending("chess]", stalemated), "1/2-1/2 stalemate");
    EXPECT_EQ(ending("chess]\nstalemateValue = loss", stalemated), "1-0 stalemate");
    EXPECT_EQ(ending("armageddon]", stalemated), "0-1 stalemate");
    EXPECT_EQ(ending("antichess]", "8/8/8/8/p7/P7/P7/8 w - - 0 1"), "1-0 stalemate");
    EXPECT_EQ(ending("suicide]", "8/8/8/8/p7/P7/P7/8 w - - 0 1"), "0-1 stalemate");
}

TEST(FairyEndings, ASideDiesOut) {
    EXPECT_EQ(ending("antichess]", "8/8/8/8/8/8/r7/R7 w - - 0 1", "a1a2"), "0-1 extinction");
    EXPECT_EQ(ending("horde]", "4k3/8/8/8/8/8/r6P/8 b - - 0 1", "a2h2"), "0-1 extinction");
    EXPECT_EQ(ending("atomic]", "", "g1f3 a7a6 f3e5 a6a5 e5d7"), "1-0 extinction");
    // A bare king has one move to bare the other.
    EXPECT_EQ(ending("shatranj]", "8/8/8/3k4/3r4/8/3R4/3K4 w - - 0 1", "d2d4"), "*");
    EXPECT_EQ(ending("shatranj]", "8/8/8/3k4/3r4/8/3R4/3K4 w - - 0 1", "d2d4 d5e5"), "1-0 extinction");
}

TEST(FairyEndings, AnAtomicKingIsSafeBesideTheOther) {
    const SectionBoard touching(child_of("atomic"), "8/8/8/3kK3/8/8/8/4r3 w - - 0 1");
    EXPECT_FALSE(touching->forced());
    EXPECT_TRUE(touching.allows("e5e4"));
    EXPECT_FALSE(touching.allows("e5d5"));
    EXPECT_TRUE(SectionBoard(child_of("atomic"), "8/8/8/2k1K3/8/8/8/4r3 w - - 0 1")->forced());
    EXPECT_EQ(ending("atomic]", "7k/6Q1/8/8/8/8/8/K7 b - - 0 1"), "1-0 checkmate");
}

TEST(FairyEndings, AFlagIsTaken) {
    EXPECT_EQ(ending("kingofthehill]", "4k3/8/8/8/8/4K3/8/8 w - - 0 1", "e3e4"), "1-0 goal reached");
    constexpr auto neck_and_neck = "8/k6K/8/8/8/8/8/8 w - - 0 1";
    EXPECT_EQ(ending("racingkings]", neck_and_neck, "h7h8"), "*");
    EXPECT_TRUE(SectionBoard(child_of("racingkings"), neck_and_neck, "h7h8")->forced());
    EXPECT_EQ(ending("racingkings]", neck_and_neck, "h7h8 a7a8"), "1/2-1/2 goal reached");
    EXPECT_EQ(ending("racingkings]", neck_and_neck, "h7h8 a7a6"), "1-0 goal reached");
    EXPECT_EQ(ending("racingkings]", neck_and_neck, "h7g7 a7a8"), "0-1 goal reached");
    const std::string safely = "chess]\nflagRegionWhite = *8\nflagPieceSafe = true";
    EXPECT_EQ(ending(safely, "r7/4k3/8/8/8/8/7R/4K3 w - - 0 1", "h2h8"), "*");
    EXPECT_EQ(ending(safely, "r7/4k3/8/8/8/8/7R/4K3 w - - 0 1", "h2h8 a8a7"), "1-0 goal reached");
}

TEST(FairyEndings, TheLastCheckWins) {
    EXPECT_EQ(ending("3check]", "4k3/8/8/8/8/8/8/R3K3 w - - 2+3 0 1", "a1a8"), "*");
    EXPECT_EQ(ending("3check]", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "a1a8"), "1-0 last check");
}

TEST(FairyEndings, RepetitionHasItsCountAndValue) {
    const std::string knights = "g1f3 g8f6 f3g1 f6g8";
    EXPECT_EQ(ending("chess]", "", times(1, knights)), "*");
    EXPECT_EQ(ending("chess]", "", times(2, knights)), "1/2-1/2 repetition");
    EXPECT_EQ(ending("chess]\nnFoldValue = win", "", "e2e3 " + times(2, "g8f6 g1f3 f6g8 f3g1")),
              "0-1 repetition");
    EXPECT_EQ(ending("chess]\nnFoldRule = 0", "", times(4, knights)), "*");
    EXPECT_EQ(ending("minishogi]", "", times(2, "e1e2 a5a4 e2e1 a4a5")), "*");
    EXPECT_EQ(ending("minishogi]", "", "e1e2 " + times(3, "a5a4 e2e1 a4a5 e1e2")), "0-1 repetition");
    EXPECT_EQ(ending("minishogi]", "k4/5/5/1r3/4K[-] b 0 1", times(3, "b2b1 e1e2 b1b2 e2e1")),
              "1-0 perpetual check");
}

TEST(FairyEndings, TheMoveLimitYieldsToMate) {
    EXPECT_EQ(ending("chess]", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "a1a7"), "1/2-1/2 fifty-move rule");
    EXPECT_EQ(ending("chess]", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "a1a8"), "1-0 checkmate");
    EXPECT_EQ(ending("chess]\nnMoveRule = 2", "", "g1f3 g8f6 b1c3 b8c6"), "1/2-1/2 n-move rule");
    EXPECT_EQ(ending("chess]\nnMoveRule = 2", "", "g1f3 g8f6 b1c3 e7e6"), "*");
}

TEST(FairyEndings, MatingWithADroppedPawnLoses) {
    EXPECT_EQ(ending("minishogi]", "k4/2G2/1G3/5/4K[P] w 0 1", "P@a4"), "0-1 mate by a pawn drop");
    EXPECT_EQ(ending("minishogi]", "k4/2G2/PG3/5/4K[-] w 0 1", "a3a4"), "1-0 checkmate");
}

TEST(FairyEndings, MaterialRunsOutOnlyWhereNothingElseWins) {
    constexpr auto lone_knight = "4k3/8/8/8/8/8/8/1N2K3 w - - 0 1";
    EXPECT_EQ(ending("chess]", lone_knight), "1/2-1/2 insufficient material");
    EXPECT_EQ(ending("3check]", lone_knight), "*");
    EXPECT_EQ(ending("kingofthehill]", lone_knight), "*");
    EXPECT_EQ(ending("chess]", "4kb2/8/8/8/8/8/8/2B1K3 w - - 0 1"), "1/2-1/2 insufficient material");
    EXPECT_EQ(ending("chess]", "4kb2/8/8/8/8/8/8/3BK3 w - - 0 1"), "*");
}

TEST(FairyEndings, RowsCastlingAndPassesEndGames) {
    const std::string noughts =
        "clobber]\nmaxFile = 3\nmaxRank = 3\nimmobile = p\npieceDrops = true\nconnectN = 3\n"
        "startFen = 3/3/3[PPPPPpppp] w - - 0 1";
    EXPECT_EQ(ending(noughts, "", "P@a3 P@a1 P@b2 P@a2 P@c1"), "1-0 connection");
    EXPECT_EQ(ending(noughts, "", "P@c1 P@a1 P@a2 P@c3 P@b2"), "*");  // A row does not run round the edge.
    constexpr auto ready = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    EXPECT_EQ(ending("chess]\ncastlingWins = Qq", ready, "e1c1"), "1-0 castling");
    EXPECT_EQ(ending("chess]\ncastlingWins = Qq", ready, "e1g1"), "0-1 castling");
    EXPECT_EQ(ending("chess]\npass = true", "", "e1e1 e8e8"), "1/2-1/2 two passes");
}

TEST(FairyEndings, TheSearchScoresThemAtTheirDistance) {
    const auto score = [](const std::string& parent, std::string_view fen, const std::string& moves,
                          int ply) {
        const Inside at(child_of(parent), fen, moves);
        return at.game().score_by_rule(line_of(at.board()), Ply(ply)).value_or(no_score);
    };
    EXPECT_EQ(score("kingofthehill", "4k3/8/8/8/8/4K3/8/8 w - - 0 1", "e3e4", 1), loss_in(Ply(1)));
    EXPECT_EQ(score("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "a1a8", 1), loss_in(Ply(1)));
    // One repetition is enough within the search, and proves nothing before it.
    EXPECT_EQ(score("chess", "", "g1f3 g8f6 f3g1 f6g8", 5), draw_score);
    EXPECT_EQ(score("chess", "", "g1f3 g8f6 f3g1 f6g8", 1), no_score);
    EXPECT_EQ(score("minishogi", "", times(1, "e1e2 a5a4 e2e1 a4a5"), 5), -presumed_win);
    EXPECT_EQ(score("minishogi", "", times(3, "e1e2 a5a4 e2e1 a4a5"), 1), loss_in(Ply(1)));
}

}  // namespace
}  // namespace nihilo::fairy
