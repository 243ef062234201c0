// The rules that set Italian, Spanish, Pool and Frisian draughts apart, each in a position of its own.
#include <gmock/gmock.h>

#include "games/draughts/defined_support.h"

namespace nihilo::draughts {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using testing::UnorderedElementsAre;

using DefinedDraughts = DefinedDraughtsTest;

TEST_F(DefinedDraughts, SquaresAreNumberedAsInPdn) {
    EXPECT_EQ(fen_after("italian", "W:Wh1,b1:Ba8"), "W:W29,32:B1");
    EXPECT_EQ(fen_after("spanish", "W:Wh1,b1:Ba8"), "W:W1,4:B32");
    EXPECT_EQ(fen_after("spanish", ""), fen_after("spanish", "W:W1-12:B21-32"));
    EXPECT_EQ(fen_after("italian", ""), fen_after("italian", "W:W21-32:B1-12"));
    EXPECT_EQ(fen_after("pool", ""), fen_after("english", ""));
    EXPECT_EQ(fen_after("frisian", ""), fen_after("international", ""));
}

TEST_F(DefinedDraughts, AnItalianManCannotTakeAKing) {
    EXPECT_THAT(moves_of("italian", "W:Wd3:BKe4"), ElementsAre("22-18"));
    EXPECT_THAT(moves_of("italian", "W:Wd3:Be4"), ElementsAre("22x15"));
}

TEST_F(DefinedDraughts, ItalianPrioritiesApplyInTheirOrder) {
    EXPECT_THAT(moves_of("italian", "W:WKh1,b1:BKg2,c2,c4"), ElementsAre(StartsWith("29x")));  // Pieces.
    EXPECT_THAT(moves_of("italian", "W:WKh1,b1:Bg2,c2"), ElementsAre(StartsWith("32x")));      // By a king.
    EXPECT_THAT(moves_of("italian", "W:WKh1,Kb1:Bg2,Kc2"), ElementsAre(StartsWith("29x")));    // Kings.
    EXPECT_THAT(moves_of("italian", "W:WKh1,Kb1:BKg2,g4,c2,Kc4"), ElementsAre(StartsWith("32x")));  // Early.
}

TEST_F(DefinedDraughts, SpanishTakesTheMostPiecesAndThenTheMostKings) {
    EXPECT_THAT(moves_of("spanish", "W:Wh1,b1:BKg2,c2,c4"), ElementsAre("4x20"));
    EXPECT_THAT(moves_of("spanish", "W:Wh1,b1:BKg2,c2"), ElementsAre("1x10"));
}

TEST_F(DefinedDraughts, APoolManPassesTheLastRowUncrowned) {
    EXPECT_EQ(fen_after("pool", "W:Wb6:Bc7,e7", "b6xf6"), "B:W11:B");
}

TEST_F(DefinedDraughts, FrisianPiecesCaptureAlongRanksAndFilesButNeverRoundTheEdge) {
    EXPECT_THAT(moves_of("frisian", "W:W28:B18,27"), UnorderedElementsAre("28x8", "28x26"));
    EXPECT_THAT(moves_of("frisian", "W:WK46:B16"), ElementsAre("46x6"));
    EXPECT_FALSE(board_at("frisian", "W:W24:B25")->forced());
    EXPECT_FALSE(board_at("frisian", "W:W15:B5")->forced());
}

TEST_F(DefinedDraughts, AFrisianKingIsWorthJustUnderTwoMen) {
    EXPECT_THAT(moves_of("frisian", "W:W46,50:BK36,40"), ElementsAre("46x26"));
    EXPECT_THAT(moves_of("frisian", "W:W46,50:BK36,40,20"), ElementsAre("50x10"));
    EXPECT_THAT(moves_of("frisian", "W:W46,50:BK36,K16,40,20,9"), ElementsAre("46x6"));
    EXPECT_THAT(moves_of("frisian", "W:WK46,50:B16,40"), ElementsAre("46x6"));
}

TEST_F(DefinedDraughts, AFrisianKingRestsAfterThreeMovesWhileItsSideHasMen) {
    const auto board = board_at("frisian", "W:WK47,50:B1,5", "47-42 5-10 42-47 10-14 47-42 1-6");
    EXPECT_THAT(moves_of(*board), UnorderedElementsAre("50-44", "50-45"));
    EXPECT_THAT(board->parse_move("42-47", Notation::plain).error().message, HasSubstr("in a row"));
    play_moves(*board, "50-44 6-11");
    EXPECT_THAT(moves_of(*board), Contains("42-47"));
    EXPECT_THAT(moves_of(*board_at("frisian", "W:WK47:B1,5,4", "47-42 5-10 42-47 10-14 47-42 1-6")),
                Contains("42-47"));
}

TEST_F(DefinedDraughts, AKingsRunIsWrittenAsOnLidraughts) {
    EXPECT_EQ(fen_after("frisian", "W:WK47,50:B1,5", "47-42 5-10 42-47"), "B:WK47,50:B1,10:+0+247");
    EXPECT_EQ(fen_after("frisian", "W:WK47,50:BK1,5:H0:F1:+101+2"), "W:WK47,50:BK1,5:+11+247");
    EXPECT_EQ(fen_after("international", "W:W50:B1:H0:F1:+0+0"), "W:W50:B1");
    EXPECT_THAT(moves_of("frisian", "W:WK47,50:B1,5:+0+347"), Not(Contains(StartsWith("47"))));
    EXPECT_NE(board_at("frisian", "W:WK47,50:B1:+0+1")->hash(), board_at("frisian", "W:WK47,50:B1")->hash());
    EXPECT_THAT(refusal("frisian", "W:WK47,K48,50:B1:+0+2"), HasSubstr("that king's square"));
    EXPECT_THAT(refusal("frisian", "W:WK47,50:B1:+0+4"), HasSubstr("from 0 to 3"));
    EXPECT_THAT(refusal("frisian", "W:WK47,50:B1:+0+250"), HasSubstr("count of king moves"));
    EXPECT_THAT(refusal("frisian", "W:WK47,50:B1:+0"), HasSubstr("a part for each side"));
}

TEST_F(DefinedDraughts, APositionWithCountlessRoutesIsRefusedButStillHasMovesIfPlayLeadsToIt) {
    const std::string pieces = ":WK46:B4,6,7,10,12,15,20,21,22,24,29,32,33,34,40,41,42";
    EXPECT_THAT(refusal("frisian", "W" + pieces), HasSubstr("more than 50000 routes"));
    const auto board = board_at("frisian", "W:WK46:B1");
    const Draughts& game = game_of(*board);
    Position position = *read_fen(game.variant, "W" + pieces);
    position.must_capture = true;
    MoveList moves;
    game.legal_moves(position, moves);
    ASSERT_FALSE(moves.empty());
    EXPECT_EQ(game.shape(position, moves[0]).captures.size(), count_bits(moves[0].captured));
}

TEST_F(DefinedDraughts, KingsHaveSoManyMovesToCatchALoneKing) {
    for (const auto& [game, fen, plies] : {std::tuple{"frisian", "W:WK47:BK3", 4},
                                           {"frisian", "W:WK47,K49:BK3", 14},
                                           {"frisian", "W:WK47,K49,K50:BK3", 100},
                                           {"pool", "W:WK29,K30,K31:BK1", 26},
                                           {"pool", "W:WK29,K30,31:BK1", 60}}) {
        EXPECT_FALSE(board_at(game, fen + (":H" + std::to_string(plies - 1)))->verdict().over()) << fen;
        EXPECT_EQ(board_at(game, fen + (":H" + std::to_string(plies)))->verdict().outcome, Outcome::draw)
            << fen;
    }
}

TEST_F(DefinedDraughts, FrisianHasNoDrawByRepetitionButItsSearchAvoidsCircles) {
    const auto board = board_at("frisian", "W:WK47,K49:BK3,K5");
    for (int circle = 0; circle < 4; ++circle) play_moves(*board, "47-42 3-9 42-47 9-3");
    EXPECT_FALSE(board->verdict().over());
    EXPECT_EQ(ruled_score(*board, 4), 0);
    EXPECT_EQ(ruled_score(*board, 3), no_score.value);
}

}  // namespace
}  // namespace nihilo::draughts
