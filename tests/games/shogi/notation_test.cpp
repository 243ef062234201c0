// SFEN, CSA and packed positions: known texts, messy texts and refusals.
#include <gmock/gmock.h>

#include "games/shogi/positions.h"

namespace nihilo::shogi {
namespace {

using testing::HasSubstr;

/// The SFEN, or the error.
std::string outcome_text(const Result<Position>& position) {
    return position ? sfen_of(*position) : position.error().message;
}
std::string from_csa(std::string_view text) {
    return outcome_text(Shogi::parse_position(text, Notation::record));
}

Bytes packed_bytes(const Position& position) {
    const PackedPosition packed = pack(position);
    return {packed.begin(), packed.end()};
}

Bytes from_hex(const std::string& digits) {
    Bytes bytes;
    for (std::size_t i = 0; i < digits.size(); i += 2) {
        bytes.push_back(static_cast<std::uint8_t>(std::stoi(digits.substr(i, 2), nullptr, 16)));
    }
    return bytes;
}

TEST(ShogiNotation, SfenIsWrittenAsItIsRead) {
    EXPECT_EQ(sfen_of(Shogi::start()), "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1");
    for (const auto sfen : {middle_game, mating_problem, two_piece_handicap})
        EXPECT_EQ(sfen_of(position_at(sfen)), sfen);
}

TEST(ShogiNotation, MessySfenGivesTheSamePosition) {
    const std::string board(middle_game.substr(0, middle_game.find(' ')));
    for (const std::string& text : {
             "\xEF\xBB\xBF" + board + " w RGgsn5p 1\r\n",
             "\n  sfen " + board + "\tw   RGgsn5p  1 ; ",
             board + " w RGgsn5p",
             board + " w 2pn1Gsg3pR 1",
         }) {
        EXPECT_EQ(sfen_of(position_at(text)), middle_game);
    }
}

TEST(ShogiNotation, ABadSfenIsRefusedByField) {
    const std::string kings = "4k4/9/9/9/9/9/9/9/4K4";
    const std::vector<std::pair<std::string, std::string>> cases{
        {" ", "board: missing"},
        {"4k4/9/4K4 b -", "board: expected 9 ranks, found 3"},
        {"4k4/9/8/9/9/9/9/9/4K4 b -", "board: rank c has fewer"},
        {"4k4/9/9P/9/9/9/9/9/4K4 b -", "board: rank c has more"},
        {"4k4/9/Q8/9/9/9/9/9/4K4 b -", "board: rank c has 'Q'"},
        {"4k4/9/+G8/9/9/9/9/9/4K4 b -", "board: rank c has '+G'"},
        {"4k4/9/8+/9/9/9/9/9/4K4 b -", "board: rank c has '+'"},
        {"9/9/9/9/9/9/9/9/9 b -", "board: there is no king"},
        {"4k4/9/9/9/9/9/9/9/K3K4 b -", "board: Black has more than one king"},
        {"P3k4/9/9/9/9/9/9/9/4K4 b -", "board: Black's pawn on 9a"},
        {"4k4/9/9/9/9/9/9/n8/4K4 b -", "board: White's knight on 9h"},
        {"4k4/p8/p8/9/9/9/9/9/4K4 b -", "board: White has two pawns on file 9"},
        {"4k4/9/+R8/9/9/9/9/9/4K4 b Rr", "there are 3 rooks"},
        {"4k4/9/4R4/9/9/9/9/9/4K4 b -", "side to move: Black could capture"},
        {kings + " x -", "side to move: expected b or w"},
        {kings + " b", "hands: missing"},
        {kings + " b K", "hands: 'K'"},
        {kings + " b +P", "hands: '+'"},
        {kings + " b P2", "hands: no piece follows"},
        {kings + " b 0P", "hands: bad count"},
        {kings + " b 10P9P", "hands: bad count"},
        {kings + " b 99999999999999999999P", "hands: bad count"},
        {kings + " b - -1", "ply number"},
        {kings + " b - 40000", "ply number"},
        {kings + " b - 1 moves", "unexpected 'moves'"},
    };
    for (const auto& [sfen, message] : cases) EXPECT_THAT(refusal("shogi", sfen), HasSubstr(message)) << sfen;
}

TEST(ShogiNotation, MovesHaveTheirUsualTextsAndCodes) {
    const auto board = board_at("shogi", "");
    const std::vector<std::tuple<std::string, std::string, int>> moves{
        {"7g7f", "+7776FU", 59 | 60 << 7},
        {"3c3d", "-3334FU", 21 | 20 << 7},
        {"8h2b+", "+8822UM", 10 | 70 << 7 | 1 << 15},
        {"3a2b", "-3122GI", 10 | 18 << 7},
        {"B*5e", "+0055KA", 40 | 5 << 7 | 1 << 14},
    };
    for (const auto& [usi, csa, number] : moves) {
        const auto code = static_cast<MoveCode>(number);
        EXPECT_EQ(board->move_text(code, Notation::protocol), usi);
        EXPECT_EQ(board->move_text(code, Notation::record), csa);
        EXPECT_TRUE(board->parse_move(" " + csa + "\r\n", Notation::record));
        ASSERT_TRUE(board->play(code));
    }
}

TEST(ShogiNotation, ABadMoveIsRefusedAsMalformedOrAsIllegal) {
    const auto message = [](std::string_view text, Notation notation) {
        return Shogi::parse_move(Shogi::start(), text, notation).error().message;
    };
    for (const char* text : {"", "7g", "7g7j", "0g7f", "7g7f=", "P*5e+", "X*5e"}) {
        EXPECT_THAT(message(text, Notation::plain), HasSubstr("is not a move")) << text;
    }
    for (const char* text : {"7g7g", "7g7f+", "3c3d", "P*5e", "K*5e"}) {
        EXPECT_THAT(message(text, Notation::plain), HasSubstr("is not legal in lnsgk")) << text;
    }
    for (const char* text : {"-7776FU", "+7776KI", "+7776TO", "+0055RY"}) {
        EXPECT_THAT(message(text, Notation::record), HasSubstr("is not legal")) << text;
    }
}

TEST(ShogiNotation, CsaHasAShortFormForTheStartAndRowsForTheRest) {
    EXPECT_EQ(Shogi::position_text(Shogi::start(), Notation::record), "PI\n+");
    const std::string text = Shogi::position_text(position_at(middle_game), Notation::record);
    EXPECT_THAT(text, testing::StartsWith("P1-KY *  *  *  *  *  * -KE-KY\nP2 *  *  *  *  * +TO * -KI-OU\n"));
    EXPECT_THAT(text, testing::EndsWith("\nP+00HI00KI\nP-00KI00GI00KE00FU00FU00FU00FU00FU\n-"));
}

TEST(ShogiNotation, CsaIsReadInAllItsForms) {
    EXPECT_EQ(from_csa("PI82HI22KA\n-"), two_piece_handicap);
    EXPECT_EQ(from_csa("\xEF\xBB\xBF'caf\xE9, a comment\r\n\r\n PI82HI22KA \r\n-\r\n"), two_piece_handicap);
    EXPECT_EQ(from_csa("P-51OU61GI41GI,P+53GI16KA00GI\nP-00AL\n+"), mating_problem);

    std::string squeezed = Shogi::position_text(position_at(middle_game), Notation::record);
    std::erase(squeezed, ' ');
    EXPECT_EQ(from_csa(squeezed), middle_game);
}

TEST(ShogiNotation, ABadCsaPositionIsRefusedByField) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"PI", "side to move"},
        {"+", "board: there is no king"},
        {"PI\nPI\n+", "given twice"},
        {"PI82KA\n+", "PI cannot remove '82KA'"},
        {"PI8\n+", "PI cannot remove '8'"},
        {"P1-OU********\n+", "row P2 is missing"},
        {"P1-OU*\n+", "row P1 has fewer"},
        {"P1-OU*********\n+", "row P1 has more"},
        {"P1-XX********\n+", "row P1 has '-XX'"},
        {"PI\nP+00OU\n+", "cannot give Black '00OU'"},
        {"PI\nP-77FU\n+", "cannot give White '77FU'"},
        {"PI\nP+00FU\n+", "there are 19 pawns"},
        {"PI\n+\n+7776FU", "after the side to move"},
        {"hello", "'hello' is not a line"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(from_csa(text), HasSubstr(message)) << text;
}

TEST(ShogiPacking, MatchesYaneuraOusBytes) {
    const std::vector<std::pair<Position, std::string>> vectors{
        {Shogi::start(), "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c"},
        {position_at(middle_game), "2381510a86f515e900473c3ed5010020c52758530004cb48123fc3f99024ebbc"},
    };
    for (const auto& [position, digits] : vectors) {
        EXPECT_EQ(packed_bytes(position), from_hex(digits + "0100"));
        EXPECT_EQ(outcome_text(unpack(from_hex(digits))), sfen_of(position));
    }
}

TEST(ShogiPacking, KeepsPositionsThatLackPiecesOrAKing) {
    for (const std::string_view sfen :
         {two_piece_handicap, mating_problem, std::string_view("4k4/9/9/9/9/9/9/9/4K4 w - 32767"),
          std::string_view("9/9/9/9/9/9/9/9/4K4 b Gs 300")}) {
        EXPECT_EQ(outcome_text(unpack(packed_bytes(position_at(sfen)))), sfen);
    }
}

TEST(ShogiPacking, RefusesBytesThatHoldNoPosition) {
    EXPECT_THAT(outcome_text(unpack(Bytes(33))), HasSubstr("32 or 34 bytes, not 33"));
    EXPECT_THAT(outcome_text(unpack(Bytes(32))), HasSubstr("kings: White's"));
    EXPECT_THAT(outcome_text(unpack(Bytes(32, 0xFF))), HasSubstr("kings: Black's"));

    Bytes bytes = packed_bytes(Shogi::start());
    std::fill(bytes.begin() + 2, bytes.begin() + 32, 0xFF);
    EXPECT_THAT(outcome_text(unpack(bytes)), HasSubstr("overrun"));
    bytes = packed_bytes(position_at(mating_problem));
    bytes.resize(32);
    EXPECT_THAT(outcome_text(unpack(bytes)), HasSubstr("without both"));
}

TEST(ShogiDrawing, FileNineIsOnTheLeftAndHandsAreListed) {
    const Diagram drawn = diagram(position_at(middle_game));
    EXPECT_EQ(drawn.cells.front().name, "9a");
    EXPECT_EQ(drawn.cells[14].piece, "promoted pawn");
    EXPECT_EQ(drawn.cells[14].label, "+P");
    EXPECT_EQ(drawn.hands[1].back().label, "p");
    EXPECT_EQ(drawn.hands[1].back().count, 5);
}

}  // namespace
}  // namespace nihilo::shogi
