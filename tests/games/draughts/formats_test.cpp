// PDN and Hub text: what is written, the untidy forms that are read, and what is refused.
#include <gmock/gmock.h>

#include "games/draughts/support.h"

namespace nihilo::draughts {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// The move in its standard form, or the error's message.
std::string reading(std::string_view game, std::string_view fen, std::string_view text,
                    Notation notation = Notation::plain) {
    const auto board = board_at(game, fen);
    const auto move = board->parse_move(text, notation);
    return move ? board->move_text(*move, notation) : move.error().message;
}

using DraughtsText = DraughtsTest;

TEST_F(DraughtsText, StartsAreWrittenInEachVariantsUsualForm) {
    EXPECT_EQ(fen_after("english", ""), "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12");
    EXPECT_EQ(fen_after("international", ""), fen_after("international", "W:W31-50:B1-20"));
    for (const std::string_view game : {"brazilian", "russian", "turkish"}) {
        EXPECT_EQ(fen_after(game, ""), game_named(game).info().sample_positions[0]);
    }
    EXPECT_EQ(board_at("english", "")->mover(), Side::first);
}

TEST_F(DraughtsText, UntidyPositionsReadAsTidyOnes) {
    for (const std::string_view text :
         {"W:B1,2,K7:W33,K9,K8", "W:WK8-9,33:B1-2,K7.", "W:WK08,K09,33:B01,02,K07", "w:wk8,k9,33:b1,2,k7;",
          "\xEF\xBB\xBF W : W K8, K 9,\t33, : B 1 - 2, K7 .\r\n", "W:WK8,K9,33:B1,2,K7:H0:F12"}) {
        EXPECT_EQ(fen_after("international", text), "W:WK8,K9,33:B1,2,K7") << text;
    }
    EXPECT_EQ(fen_after("russian", "W:W21-32:B1-12"), fen_after("russian", ""));
    EXPECT_EQ(fen_after("russian", "B:WKA1,C3:BB8"), "B:WKa1,c3:Bb8");
    EXPECT_EQ(fen_after("english", "W:Wa1:Bb8,Kh8"), "W:W29:B1,K4");
    EXPECT_EQ(fen_after("english", "W:W:BK4"), "W:W:BK4");
}

TEST_F(DraughtsText, BadPositionsAreRefusedWithTheCause) {
    const auto expect = [](std::string_view game, std::string_view fen, const char* cause) {
        EXPECT_THAT(refusal(game, fen), HasSubstr(cause)) << fen;
    };
    expect("english", "?:W21:B1", "side to move");
    expect("english", "rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w", "side to move");
    expect("english", "W:W21", "Black's pieces: the list is missing");
    expect("english", "W:W21:W22:B1", "White's pieces: the list is given more than once");
    expect("english", "W:W21:B1:X2", "'X2'");
    expect("english", "W:W33:B1", "'33' is not a playing square");
    expect("english", "W:W0:B1", "'0' is not a playing square");
    expect("english", "W:WK:B1", "'K' is not a playing square");
    expect("english", "W:W99999999999999999999:B1", "is not a playing square");
    expect("english", "W:W30-21:B1", "range");
    expect("english", "W:W21:B21", "21 is listed twice");
    expect("english", "W:W20-32:B1", "there are 13, and the most is 12");
    expect("english", "W:W4:B1", "the man on 4 stands on its crowning row");
    expect("english", "W:W:B", "empty");
    expect("russian", "W:Wb1:Bb8", "'b1' is not a playing square");
    expect("russian", "W:Wa1-g1:Bb8", "range");
    expect("turkish", "W:W9:Ba7", "'9' is not a playing square");
    expect("turkish", "W:Wa2:Ba1", "crowning row");
    expect("turkish", "W:Wa1:Ba8", "accepted");
}

TEST_F(DraughtsText, UntidyMovesReadAsTidyOnes) {
    for (const std::string_view text :
         {"6-11", "06-11", " 6 - 11\r\n", "0611", "6-11!?", "6-11(?)", "6-11*"}) {
        EXPECT_EQ(reading("international", "B:W50:B6", text), "6-11") << text;
    }
    EXPECT_EQ(reading("international", "B:W50:B1", "1- 6"), "1-6");
    EXPECT_EQ(reading("international", "", "3228"), "32-28");
    for (const std::string_view text : {"a3b4", "A3-B4", "21-17"}) {
        EXPECT_EQ(reading("russian", "", text), "a3-b4") << text;
    }
    for (const std::string_view text : {"c3:c7", "c3xc7", "c3-c7", "c3:e5:c7", "c3Xe5Xc7", "c3e5c7"}) {
        EXPECT_EQ(reading("russian", "W:Wc3:Bd4,d6", text), "c3:c7") << text;
        EXPECT_EQ(reading("brazilian", "W:Wc3:Bd4,d6", text), "c3xc7") << text;
    }
}

TEST_F(DraughtsText, BadMovesAreRefusedWithTheCause) {
    EXPECT_THAT(reading("english", "", ""), HasSubstr("at least two squares"));
    EXPECT_THAT(reading("english", "", "11-"), HasSubstr("not a playing square"));
    EXPECT_THAT(reading("english", "", "11-33"), HasSubstr("'33' is not a playing square"));
    EXPECT_THAT(reading("english", "", "11-14"), HasSubstr("not a legal move"));
    EXPECT_THAT(reading("english", "", "11-16-15"), HasSubstr("not a legal move"));
    EXPECT_THAT(reading("russian", "W:Wc3:Bd4,d6", "c3:e5"), HasSubstr("a complete capture is compulsory"));
    EXPECT_THAT(reading("russian", "W:Wc3:Bd4,d6", "c3:a5:c7"), HasSubstr("not a legal move"));
}

TEST_F(DraughtsText, CapturesThatShareTheirEndsNeedTheirPaths) {
    constexpr std::string_view fen = "W:W30:B17,18,25,26";
    EXPECT_THAT(moves_of("english", fen), UnorderedElementsAre("30x21x14", "30x23x14"));
    EXPECT_THAT(reading("english", fen, "30x14"),
                testing::AllOf(HasSubstr("ambiguous"), HasSubstr("30x21x14"), HasSubstr("30x23x14")));
    EXPECT_THAT(reading("english", fen, "30x14", Notation::protocol),
                testing::AllOf(HasSubstr("30x14x17x25"), HasSubstr("30x14x18x26")));
}

TEST_F(DraughtsText, AKingsPathNamesItsTurnsAndElseTheSquareBehindItsVictim) {
    EXPECT_THAT(moves_of("international", "W:WK47:B14,19,29,31,42"),
                testing::IsSupersetOf({"47x38x24x13x36", "47x38x20x9x36"}));
    EXPECT_EQ(reading("international", "W:WK47:B14,19,29,31,42", "47x33x24x13x36"), "47x38x24x13x36");
    EXPECT_EQ(reading("international", "W:WK47:B14,19,29,31,42", "47x20x9x36"), "47x38x20x9x36");
}

TEST_F(DraughtsText, ALoopReadsInEitherDirection) {
    for (const std::string_view text : {"10x17x26x19x10", "10x19x26x17x10"}) {
        EXPECT_EQ(reading("english", "B:W14,15,22,23:BK10", text), "10x10");
    }
}

TEST_F(DraughtsText, HubStartsAndStepsAreThoseOfPydraughts) {
    const auto hub = [](std::string_view game, std::string_view move) {
        const auto board = board_at(game, "");
        return board->position_text(Notation::protocol) + " " +
               board->move_text(*board->parse_move(move, Notation::plain), Notation::protocol);
    };
    const auto rows = [](int empty, int men, int between) {
        const std::string edge(empty, 'e');
        return "W" + edge + std::string(men, 'b') + std::string(between, 'e') + std::string(men, 'w') + edge;
    };
    EXPECT_EQ(hub("english", "11-15"), "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww 11-15");
    EXPECT_EQ(hub("russian", "a3-b4"), rows(0, 12, 8) + " 9-13");
    EXPECT_EQ(hub("brazilian", "a3-b4"), rows(0, 12, 8) + " 9-13");
    EXPECT_EQ(hub("international", "32-28"), rows(0, 20, 10) + " 32-28");
    EXPECT_EQ(hub("turkish", "a3-a4"), rows(8, 16, 16) + " 17-25");
}

TEST_F(DraughtsText, HubCapturesListTheirVictimsInAnyOrder) {
    EXPECT_EQ(board_at("english", "B:W15,23:B10,K1")->position_text(Notation::protocol),
              "WeeeeeeeeebeeeeeeebeeeeweeeeeeeeW");
    EXPECT_THAT(moves_of("english", "B:W15,23:B10,K1", Notation::protocol), ElementsAre("10x26x15x23"));
    constexpr std::string_view fen = "W:Wc3,Ka1:Bd4,d6";
    EXPECT_EQ(board_at("russian", fen)->position_text(Notation::protocol),
              "WeeeeeeeeebeeeeeeebeeeweeeeeeWeee");
    EXPECT_EQ(reading("russian", fen, "10x26x22x14", Notation::protocol), "10x26x14x22");
    EXPECT_THAT(reading("russian", fen, "10x26x14", Notation::protocol), HasSubstr("not a legal move"));
}

TEST_F(DraughtsText, BadHubPositionsAreRefusedWithTheCause) {
    const auto cause = [](const std::string& text) {
        return game_named("english").parse(text, Notation::protocol).error().message;
    };
    EXPECT_THAT(cause("W" + std::string(50, 'e')), HasSubstr("33 letters, not 51"));
    EXPECT_THAT(cause("Z" + std::string(32, 'e')), HasSubstr("side to move"));
    EXPECT_THAT(cause("Wbz" + std::string(30, 'e')), HasSubstr("square 2"));
}

TEST_F(DraughtsText, DiagramsHaveWhiteAtTheBottom) {
    const auto board = board_at("english", "B:W15,23:B10,K1");
    const Diagram diagram = board->diagram();
    EXPECT_EQ(diagram.bottom, Side::second);
    EXPECT_EQ(diagram.cells[0].name, "");
    EXPECT_EQ(diagram.cells[1].name + diagram.cells[1].piece + diagram.cells[1].label, "1kingB");
    const MoveShape shape = board->shape(board->legal_moves()[0]);
    EXPECT_THAT(shape.path, ElementsAre(19, 37, 51));
    EXPECT_THAT(shape.captures, ElementsAre(28, 44));
}

}  // namespace
}  // namespace nihilo::draughts
