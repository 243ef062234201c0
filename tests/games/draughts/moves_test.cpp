// The rules of moving and capturing, where the variants differ or other programs have gone wrong.
#include <gmock/gmock.h>

#include "games/draughts/captures.h"
#include "games/draughts/support.h"

namespace nihilo::draughts {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

using DraughtsMoves = DraughtsTest;

TEST_F(DraughtsMoves, EnglishMenCaptureForwardOnly) {
    EXPECT_THAT(moves_of("english", "W:W18:B22"), UnorderedElementsAre("18-14", "18-15"));
    EXPECT_THAT(moves_of("english", "W:WK18:B22"), ElementsAre("18x25"));
}

TEST_F(DraughtsMoves, TheMajorityRuleHoldsInBrazilianButNotInRussian) {
    EXPECT_THAT(moves_of("brazilian", "W:Wa1,h2:Bb2,d4,g3"), ElementsAre("a1xe5"));
    EXPECT_THAT(moves_of("russian", "W:Wa1,h2:Bb2,d4,g3"), UnorderedElementsAre("a1:e5", "h2:f4"));
}

TEST_F(DraughtsMoves, EachVariantTreatsTheLastRowInItsOwnWay) {
    EXPECT_EQ(fen_after("english", "W:W11:B6,7", "11x2"), "B:WK2:B6");
    EXPECT_EQ(fen_after("international", "W:W13:B7,8", "13x11"), "B:W11:B");
    EXPECT_EQ(fen_after("brazilian", "W:Wb6:Bc7,f6", "b6xd8"), "B:WKd8:Bf6");
    EXPECT_THAT(moves_of("russian", "W:Wb6:Bc7,f6"), UnorderedElementsAre("b6:g5", "b6:h4"));
    EXPECT_EQ(fen_after("russian", "W:Wb6:Bc7,f6", "b6:h4"), "B:WKh4:B");
    EXPECT_EQ(fen_after("turkish", "W:Wd6:Bd7,Ke8,f4", "d6xf8"), "B:WKf8:Bf4");
}

TEST_F(DraughtsMoves, ARussianKingLandsWhereItCanGoOn) {
    EXPECT_THAT(moves_of("russian", "W:WKa1:Bc3,f4"), UnorderedElementsAre("a1:g3", "a1:h2"));
}

TEST_F(DraughtsMoves, ALoopCountsOnceAndMayEndWhereItBegan) {
    EXPECT_THAT(moves_of("english", "B:W14,15,22,23:BK10"), ElementsAre("10x10"));
    EXPECT_EQ(fen_after("english", "B:W14,15,22,23:BK10", "10x10"), "W:W:BK10");
}

TEST_F(DraughtsMoves, ATurkishKingNeverTurnsBack) {
    EXPECT_THAT(moves_of("turkish", "W:WKd4:Bb4,f4"), UnorderedElementsAre("d4xa4", "d4xg4", "d4xh4"));
}

TEST_F(DraughtsMoves, ATurkishKingMayEndOnASquareThatItCleared) {
    EXPECT_EQ(fen_after("turkish", "W:WKa3:Bc3,e4,d5,c4", "a3xc3"), "B:WKc3:B");
}

TEST_F(DraughtsMoves, ATurkishKingStopsAtItsOwnPieces) {
    const auto moves = moves_of("turkish", "W:Wa2,Ka4:Bf3,h6,h7");
    EXPECT_THAT(moves, testing::Contains("a4-a3"));
    EXPECT_THAT(moves, testing::Not(testing::Contains("a4-a1")));
}

TEST_F(DraughtsMoves, RussianPromotionInMidCaptureMatchesOtherPrograms) {
    EXPECT_EQ(board_at("russian", "W:Wg1,b2,d4,h4,e5:Bc7,h8,f6,c5")->perft(3), 21U);
}

TEST_F(DraughtsMoves, AStaleMoveIsRefusedAndChangesNothing) {
    const auto board = board_at("international", "", "32-28");
    const std::string before = board->position_text(Notation::plain);
    EXPECT_FALSE(board->parse_move("32-28", Notation::plain));
    EXPECT_FALSE(board->play(board->moves()[0]));
    EXPECT_EQ(board->position_text(Notation::plain), before);
}

TEST_F(DraughtsMoves, CodesAndPackedBytesNeverChange) {
    const auto code = [](std::string_view game, std::string_view fen, std::string_view move) {
        return static_cast<int>(board_at(game, fen, move)->moves()[0]);
    };
    EXPECT_EQ(code("international", "", "32-28"), 18 * 64 + 24);
    EXPECT_EQ(code("turkish", "", "a3-a4"), 16 * 64 + 24);
    EXPECT_EQ(code("english", "W:W30:B17,18,25,26", "30x23x14"), 0x8000);
    EXPECT_EQ(code("english", "W:W30:B17,18,25,26", "30x21x14"), 0x8001);
    EXPECT_THAT(board_at("russian", "W:WKa1,c1:BKf8", "a1-b2")->pack(),
                ElementsAre(0x12, 0, 0, 0, 0, 0, 0, 0x40, 0x10, 0, 0, 0x40, 1, 1, 1, 1));
}

TEST_F(DraughtsMoves, APositionWithTooManyCapturesIsRefused) {
    EXPECT_THAT(refusal("international",
                        "W:WK5,K15,K35,K46-49:BK2,K4,K8,K9,K13,K18,K19,K22,K24,K27,K30,K31,K36,K40-44"),
                HasSubstr("more than 255 different captures"));
}

TEST_F(DraughtsMoves, AFullListKeepsTheFirstCapturesInOrder) {
    std::vector<Move> offered;
    for (Bits victims = 1; victims <= 400; ++victims) offered.push_back({victims, Square{}, Square{}});
    const std::vector<Move> expected(offered.begin(), offered.begin() + MoveList::capacity);
    Random(3).shuffle(offered);
    MoveList moves;
    CaptureList list(moves);
    for (const Move move : offered) list(move, 0, {});
    std::sort(moves.begin(), moves.end());
    EXPECT_THAT(moves, testing::ElementsAreArray(expected));
}

}  // namespace
}  // namespace nihilo::draughts
