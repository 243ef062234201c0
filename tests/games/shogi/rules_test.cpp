// The rules that implementations get wrong, each for both colours.
#include <gmock/gmock.h>

#include "games/shogi/positions.h"

namespace nihilo::shogi {
namespace {

/// Also checks that the move list agrees, and that the other colour is treated alike.
bool allows(std::string_view sfen, std::string_view text) {
    const Position position = position_at(sfen);
    EXPECT_EQ(count_moves(turned(position)), count_moves(position)) << sfen;
    const bool parsed = static_cast<bool>(Shogi::parse_move(position, text, Notation::plain));
    bool listed = false;
    for (const Move move : moves_of(position))
        listed |= Shogi::move_text(position, move, Notation::plain) == text;
    EXPECT_EQ(listed, parsed) << text << " in " << sfen;
    return parsed;
}

/// Such as "Black wins: checkmate", "draw: repetition" or "ongoing".
std::string ending(std::string_view sfen, std::string_view moves = "") {
    const Verdict result = board_at("shogi", sfen, moves)->verdict();
    if (!result.over()) return "ongoing";
    constexpr std::array outcomes{"White wins: ", "draw: ", "Black wins: "};
    return outcomes.at(static_cast<int>(result.outcome)) + std::string(result.reason);
}

TEST(ShogiRules, PromotionIsOfferedIntoWithinAndOutOfTheZone) {
    const std::string_view sfen = "k8/9/4S4/1P7/7S1/9/9/9/8K b - 1";
    for (const char* move : {"8d8c", "8d8c+", "5c5b", "5c5b+", "5c4d", "5c4d+"})
        EXPECT_TRUE(allows(sfen, move)) << move;
    EXPECT_FALSE(allows(sfen, "2e2d+"));
}

TEST(ShogiRules, APieceMayNotBeLeftWithoutAMove) {
    const std::string_view sfen = "9/P7L/9/4N4/9/9/9/9/k7K b NLP 1";
    for (const char* move : {"9b9a", "1b1a", "5d4b", "P*5a", "L*5a", "N*5a", "N*5b"})
        EXPECT_FALSE(allows(sfen, move)) << move;
    for (const char* move : {"9b9a+", "1b1a+", "5d4b+", "P*5b", "L*5b", "N*5c"})
        EXPECT_TRUE(allows(sfen, move)) << move;
}

TEST(ShogiRules, OnlyOnesOwnUnpromotedPawnClosesAFile) {
    const std::string_view sfen = "k8/9/9/3+PPp3/9/9/9/9/8K b P 1";
    EXPECT_FALSE(allows(sfen, "P*5g"));
    EXPECT_TRUE(allows(sfen, "P*6g"));
    EXPECT_TRUE(allows(sfen, "P*4g"));
}

TEST(ShogiRules, OnlyAPawnDropMayNotMate) {
    EXPECT_FALSE(allows("7nk/9/7G1/9/9/9/9/9/K8 b LP 1", "P*1b"));
    EXPECT_EQ(ending("7nk/9/7G1/9/9/9/9/9/K8 b LP 1", "L*1b"), "Black wins: checkmate");
    EXPECT_EQ(ending("7nk/9/7GP/9/9/9/9/9/K8 b - 1", "1c1b"), "Black wins: checkmate");
}

TEST(ShogiRules, APinnedPieceCannotTakeTheDroppedPawn) {
    EXPECT_TRUE(allows("7sk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b"));
    EXPECT_FALSE(allows("R6sk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b"));
}

TEST(ShogiRules, APiecePinnedAlongTheFileCanTakeTheDroppedPawn) {
    EXPECT_TRUE(allows("3lkl3/9/3G1G3/4r4/9/9/9/9/K3L4 b P 1", "P*5b"));
    EXPECT_FALSE(allows("3lkl3/9/3G1G3/4p4/9/9/9/9/K3L4 b P 1", "P*5b"));
}

TEST(ShogiRules, TheDroppedPawnCanCutItsOwnSidesLine) {
    EXPECT_TRUE(allows("6lkl/R8/6G2/9/9/9/9/9/K8 b P 1", "P*2b"));
    EXPECT_FALSE(allows("6lkl/R8/6G1G/9/9/9/9/9/K8 b P 1", "P*2b"));
}

TEST(ShogiRules, HavingNoMoveLosesEvenOutOfCheck) {
    EXPECT_EQ(ending("8k/6G2/7G1/9/9/9/9/9/K8 w - 1"), "Black wins: no legal move");
}

TEST(ShogiRules, TheFourthOccurrenceDraws) {
    const std::string_view cycle = "2h3h 8b7b 3h2h 7b8b";
    EXPECT_EQ(ending("", repeated(cycle, 2) + "2h3h 8b7b 3h2h"), "ongoing");
    EXPECT_EQ(ending("", repeated(cycle, 3)), "draw: repetition");
}

TEST(ShogiRules, OccurrencesCountHoweverFarApart) {
    const std::string tour = "2h3h 8b7b 3h4h 7b6b 4h5h 6b5b 5h6h 5b4b 6h7h 4b3b 7h2h 3b8b ";
    EXPECT_EQ(ending("", tour + "5i5h 5a5b 5h5i 5b5a " + tour), "draw: repetition");
}

TEST(ShogiRules, TheSameBoardWithOtherHandsIsNoRepetition) {
    EXPECT_EQ(ending("4k4/9/9/9/9/9/9/9/4K4 b 4P 1", repeated("P*5b 5a5b 5i5h 5b4a 5h5i 4a5a", 4)),
              "ongoing");
}

TEST(ShogiRules, PerpetualCheckLosesWhoeverCompletesTheRepetition) {
    EXPECT_EQ(ending("8k/9/9/9/9/9/9/9/K6R1 b - 1", repeated("2i1i 1a2a 1i2i 2a1a", 3)),
              "White wins: perpetual check");
    EXPECT_EQ(ending("8k/9/9/9/9/9/9/9/K7R w - 1", repeated("1a2a 1i2i 2a1a 2i1i", 3)),
              "White wins: perpetual check");
    EXPECT_EQ(ending("1r6k/9/9/9/9/9/9/9/K8 w - 1", repeated("8a9a 9i8i 9a8a 8i9i", 3)),
              "Black wins: perpetual check");
    EXPECT_EQ(ending("r7k/9/9/9/9/9/9/9/K8 b - 1", repeated("9i8i 9a8a 8i9i 8a9a", 3)),
              "Black wins: perpetual check");
}

TEST(ShogiRules, OneQuietMoveSinceTheFirstOccurrenceMakesItADraw) {
    EXPECT_EQ(
        ending("8k/9/9/9/9/9/9/9/K6R1 b - 1", "9i9h 1a1b 9h9i 1b1a " + repeated("2i1i 1a2a 1i2i 2a1a", 2)),
        "draw: repetition");
}

TEST(ShogiRules, BlackDeclaresWith28PointsAndWhiteWith27) {
    const std::string board = "K8/RBGGSSLL1/PP7/9/9/9/9/9/7k1 b ";  // Ten pieces, 18 points.
    EXPECT_EQ(ending(board + "10P"), "Black wins: declaration");
    EXPECT_EQ(ending(board + "RB"), "Black wins: declaration");
    EXPECT_EQ(ending(board + "9P"), "ongoing");
    EXPECT_EQ(ending(sfen_of(turned(position_at(board + "9P")))), "White wins: declaration");
    EXPECT_EQ(ending(sfen_of(turned(position_at(board + "8P")))), "ongoing");
    EXPECT_EQ(ending("K8/+R+BGGSSLL1/+P+P7/9/9/9/9/9/7k1 b 10P"), "Black wins: declaration");
}

TEST(ShogiRules, ADeclarationNeedsEveryCondition) {
    EXPECT_EQ(ending("9/RBGGSSLL1/PP6K/9/9/9/9/9/7k1 b 16P"), "Black wins: declaration");
    for (const char* sfen : {
             "9/RBGGSSLL1/PP7/8K/9/9/9/9/7k1 b 16P",    // The king is a rank short.
             "K8/RBGGSSLL1/P8/1P7/9/9/9/9/7k1 b 16P",   // Nine pieces.
             "K8/1BGGSSLL1/PPP6/R8/9/9/9/9/7k1 b 13P",  // The rook outside scores nothing.
             "K7r/RBGGSSLL1/PP7/9/9/9/9/9/7k1 b 16P",   // In check.
             "K8/RBGGSSLL1/PP7/9/9/9/9/9/7k1 w 16P",    // Not its turn.
         }) {
        EXPECT_EQ(ending(sfen), "ongoing") << sfen;
    }
}

TEST(ShogiRules, TheGameIsDrawnAfter512PliesUnlessTheLastOneMates) {
    const std::string board = "7nk/9/7GP/9/9/9/9/9/K8 b - ";
    EXPECT_EQ(ending(board + "511", "9i9h"), "ongoing");
    EXPECT_EQ(ending(board + "512", "9i9h"), "draw: move limit");
    EXPECT_EQ(ending(board + "512", "1c1b+"), "Black wins: checkmate");
}

TEST(ShogiRules, AMatingProblemIsPlayedWithoutTheAttackersKing) {
    EXPECT_EQ(ending(mating_problem, "1f5b+ 4a5b S*4b"), "Black wins: checkmate");
}

}  // namespace
}  // namespace nihilo::shogi
