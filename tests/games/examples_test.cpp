// The example games' own rules, and the defaults that they lean on.
#include <gmock/gmock.h>

#include "games/mailbox.h"
#include "support/boards.h"

namespace nihilo {
namespace {

Outcome connect_four_after(std::string_view moves) {
    return board_at("connect4", "", moves)->verdict().outcome;
}

TEST(ConnectFour, FourInAnyLineWinsButNotRoundTheEdge) {
    EXPECT_EQ(connect_four_after("a1 a2 b1 b2 c1 c2 d1"), Outcome::first_wins);
    EXPECT_EQ(connect_four_after("a1 g1 b1 g2 a2 g3 b2 g4"), Outcome::second_wins);
    EXPECT_EQ(connect_four_after("a1 b1 b2 c1 c2 d1 c3 d2 d3 g1 d4"), Outcome::first_wins);
    EXPECT_EQ(connect_four_after("g1 f1 f2 e1 e2 d1 e3 d2 d3 a1 d4"), Outcome::first_wins);
    EXPECT_EQ(connect_four_after("f1 a1 g1 b1 a2 f2 b2"), Outcome::ongoing);
}

TEST(ConnectFour, AFullBoardOfFortyTwoDiscsIsADraw) {
    const auto board = board_at("connect4", "ooOOooO/OOooOOo/ooOOooO/OOooOOo/ooOOooO/OOooOOo w");
    EXPECT_EQ(board->verdict().outcome, Outcome::draw);
    EXPECT_EQ(board->snapshot().piece_squares.size(), 42);
}

TEST(GridGame, ALayoutMustFitAMailboxAndGiveEachKindALetter) {
    const auto valid = [](int files, int ranks, const std::vector<PieceKind>& kinds) {
        return Layout{.files = files, .ranks = ranks, .kinds = kinds, .max_pieces_each = 1}.is_valid();
    };
    EXPECT_TRUE(valid(10, 10, {{"man", 'm'}, {"king", 'k'}}));
    EXPECT_FALSE(valid(11, 10, {{"man", 'm'}}));
    EXPECT_FALSE(valid(8, 0, {{"man", 'm'}}));
    EXPECT_FALSE(valid(8, 8, {}));
    EXPECT_FALSE(valid(8, 8, {{"man", 'M'}}));
    EXPECT_FALSE(valid(8, 8, {{"king", 'k'}, {"knight", 'k'}}));
}

TEST(GridGame, WritesPositionsAsAFenDoes) {
    EXPECT_EQ(board_at("breakthrough", "", "a2a3 h7g6")->position_text(Notation::plain),
              "pppppppp/ppppppp1/6p1/8/8/P7/1PPPPPPP/PPPPPPPP w");
}

TEST(GridGame, NamesWhatIsWrongWithAPosition) {
    for (const auto& [position, cause] : std::vector<std::pair<std::string, std::string>>{
             {"7/7/7/7/7/7", "the side to move"},
             {"7/7/7/7/7/7 x", "side to move: expected w or b"},
             {"7/7/7/7/7 w", "expected 6 ranks"},
             {"7/7/7/7/7/8 w", "rank 1 does not have 7 squares"},
             {"7/7/7/7/7/7O b", "rank 1 does not have 7 squares"},
             {"99999999999999999999/7/7/7/7/7 w", "rank 6 does not have 7 squares"},
             {"7/7/7/7/7/X6 b", "rank 1 has a letter that is no piece"},
             {"7/7/O6/OOOOOOO/OOOOOOO/OOOOOOO b", "a side has more than 21"},
             {"7/7/7/7/O6/7 b", "mid-air"}}) {
        EXPECT_THAT(refusal("connect4", position), testing::HasSubstr(cause)) << position;
    }
}

TEST(GridGame, DescribesCapturesAndDropsForDrawing) {
    const auto board = board_at("breakthrough", "8/8/8/8/8/1p6/P7/8 w");
    const MoveShape capture = board->shape(*board->parse_move("a2b3", Notation::plain));
    EXPECT_THAT(capture.path, testing::ElementsAre(48, 41));
    EXPECT_THAT(capture.captures, testing::ElementsAre(41));
    EXPECT_EQ(capture.promotion + capture.drop, "");

    const auto empty = board_at("connect4", "");
    const MoveShape drop = empty->shape(*empty->parse_move("d1", Notation::plain));
    EXPECT_THAT(drop.path, testing::ElementsAre(38));
    EXPECT_EQ(drop.drop, "disc");
}

}  // namespace
}  // namespace nihilo
