// Rules and positions that are refused, and the bound on a position's moves.
#include "games/fairy/faults.h"

#include <gmock/gmock.h>

#include "games/fairy/inside.h"

namespace nihilo::fairy {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(FairyFaults, RulesThatClashAreRefusedByKey) {
    const auto refused = [](const std::string& parent, const std::string& key, const std::string& rest) {
        EXPECT_THAT(section_refusal(child_of(parent) + key + " = " + rest),
                    StartsWith("test.ini:2: " + key + ": "));
    };
    refused("chess", "blastOnCapture", "true");
    refused("chess", "flipEnclosedPieces", "ataxx");
    refused("atomic", "flipEnclosedPieces", "ataxx");
    refused("chess", "promotionPieceTypes", "qk");
    refused("chess", "promotedPieceType", "q:k");
    refused("chess", "pieceDemotion", "true");
    refused("placement", "castlingDroppedPiece", "true\ncastlingKingsideFile = a");
    refused("placement", "castlingDroppedPiece", "true\ncastlingKingPiece = q");
    refused("chess", "checkCounting", "true\nmobilityRegionWhiteRook = *1 *2");
    refused("chess", "startFen", "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    refused("chess", "startFen", "4k3/8/8/8/8/8/8/R2KK3 w - - 0 1");
}

TEST(FairyFaults, CastlingOffASmallBoardNamesTheKeysThatMendIt) {
    const std::string small =
        child_of("gardner") + "startFen = rnbkr/ppppp/5/PPPPP/RNBKR w KQkq\ncastling = true\n";
    EXPECT_THAT(section_refusal(small), HasSubstr("set castlingKingsideFile, or castling = false"));
    EXPECT_EQ(section_refusal(small + "castlingKingsideFile = e"), "accepted");
}

TEST(FairyFaults, PiecesThatMightOverflowAMoveListAreRefused) {
    const std::string leapers = child_of("grand") + "customPiece1 = x:QNCZADGH\npieceDrops = true\n";
    EXPECT_EQ(section_refusal(leapers), "accepted");
    EXPECT_THAT(section_refusal(leapers + "promotedPieceType = x:q"), HasSubstr("and the limit is 4000"));
    EXPECT_THAT(
        section_refusal(leapers + "promotionPawnTypes = x\npromotionRegionWhite = *1 *2 *3 *4 *5 *6 *7 *8"),
        HasSubstr("ways to promote, and the limit is 16383"));
}

TEST(FairyFaults, CrowdedPositionsKeepWithinTheBound) {
    // Queens all round the edge see nearly every square from every side.
    const Inside queens(child_of("antichess"), "QQQQQQQQ/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQ5Q/pQQQQQQQ b - - 0 1");
    const Inside house(child_of("crazyhouse"), "kr5Q/rr4Q1/5Q1Q/2Q4Q/7Q/2Q4Q/3Q3Q/1QQQQQQK[QRBNP] w - - 0 1");
    EXPECT_GT(house->perft(1), 350U);
    EXPECT_LE(house->perft(1), most_moves(house.game().tables));
    EXPECT_LE(most_moves(queens.game().tables), 1100);
}

TEST(FairyFaults, APositionThatCouldNotBePlayedIsRefusedByField) {
    const auto refusal_in = [](const std::string& section, std::string_view fen) {
        const auto board = SectionBoard(section)->rules().parse(fen, Notation::plain);
        return board ? "accepted" : board.error().message;
    };
    const std::string chess = child_of("chess");
    EXPECT_THAT(refusal_in(chess, "8/8/8/8/8/8/8/R3K3 w - - 0 1"), HasSubstr("pieces: Black has no king"));
    EXPECT_THAT(refusal_in(chess, "k7/8/8/8/8/8/8/R3K3 w - - 0 1"), HasSubstr("side to move: "));
    EXPECT_THAT(refusal_in(chess, "rnbqkbnr/pppppppp/8/8/8/P7/PPPPPPPP/RNBQKBNR w - - 0 1"),
                HasSubstr("more than 32"));
    EXPECT_THAT(refusal_in(child_of("crazyhouse"), "4k3/8/8/8/8/8/8/4K3[K] w - - 0 1"),
                HasSubstr("more than one king"));
    EXPECT_EQ(refusal_in(child_of("horde"), "4k3/8/8/8/8/8/8/P7 w - - 0 1"), "accepted");
}

}  // namespace
}  // namespace nihilo::fairy
