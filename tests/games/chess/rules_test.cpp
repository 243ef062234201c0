#include <gmock/gmock.h>

#include <set>

#include "games/chess/chess.h"
#include "games/rules_of.h"
#include "support/boards.h"

namespace nihilo {
namespace {

std::string_view chess_ending(std::string_view fen, std::string_view moves = "") {
    return board_at("chess", fen, moves)->verdict().reason;
}

chess::Position chess_position(std::string_view fen) {
    return *chess::parse_fen(fen, chess::Variant::standard);
}

TEST(ChessVerdict, TellsCheckmateFromStalemate) {
    EXPECT_EQ(board_at("chess", "", "f2f3 e7e5 g2g4 d8h4")->verdict().outcome, Outcome::second_wins);
    EXPECT_EQ(chess_ending("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"), "stalemate");
}

TEST(ChessVerdict, FiftyMovesDrawUnlessTheLastMates) {
    EXPECT_EQ(chess_ending("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "a1a2"), "");
    EXPECT_EQ(chess_ending("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a2"), "fifty-move rule");
    EXPECT_EQ(chess_ending("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8"), "checkmate");
    EXPECT_EQ(chess_ending("7k/8/6K1/8/8/8/P7/8 w - - 99 80", "a2a3"), "");
}

TEST(ChessVerdict, MaterialIsInsufficientOnlyIfNoMateExists) {
    for (const char* pieces : {"8/8/8/8", "N7/8/8/8", "B7/8/8/8", "B1b5/1B6/8/8"}) {
        EXPECT_EQ(chess_ending(std::string("4k3/8/8/") + pieces + "/4K3 w - -"), "insufficient material")
            << pieces;
    }
    for (const char* pieces : {"P7/8/8/8", "NN6/8/8/8", "Nn6/8/8/8", "B2b4/8/8/8"}) {
        EXPECT_EQ(chess_ending(std::string("4k3/8/8/") + pieces + "/4K3 w - -"), "") << pieces;
    }
}

TEST(ChessVerdict, AnIllegalEnPassantDoesNotHideARepetition) {
    const std::string fen = "4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1";
    const std::string moves = "d7d5 g1f3 g8h8 f3g1 h8g8 g1f3 g8h8 f3g1";
    EXPECT_EQ(chess_ending(fen, moves), "");
    EXPECT_EQ(chess_ending(fen, moves + " h8g8"), "threefold repetition");
    EXPECT_EQ(chess_ending("6k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", moves + " h8g8"), "");
}

TEST(ChessVerdict, ALostCastlingRightMakesANewPosition) {
    EXPECT_EQ(chess_ending("4k3/8/8/8/8/8/8/4K2R w K -", "h1h2 e8d8 h2h1 d8e8 h1h2 e8d8 h2h1 d8e8"), "");
    EXPECT_EQ(chess_ending("4k3/8/8/8/8/8/8/4K2R w - -", "h1h2 e8d8 h2h1 d8e8 h1h2 e8d8 h2h1 d8e8"),
              "threefold repetition");
}

TEST(Fen, NamesTheFieldAtFault) {
    for (const auto& [fen, cause] : std::vector<std::pair<std::string, std::string>>{
             {"QQQQQQrk/Q5pp/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - - 0 1", "pieces: White has more material"},
             {"8/8/8/8/8/8/8/4K3 w - - 0 1", "pieces: Black has 0 kings"},
             {"4k2P/8/8/8/8/8/8/4K3 w - - 0 1", "pieces: a pawn"},
             {"4k3/8/8/8/8/8/4K3 w - - 0 1", "pieces: expected 8 ranks"},
             {"4k4/8/8/8/8/8/8/4K3 w - - 0 1", "pieces: rank 8"},
             {"4k3/8/8/8/8/8/8/4K3 x - - 0 1", "side to move"},
             {"4k3/8/8/8/8/8/8/4RK2 w - - 0 1", "side to move: the other side's king is in check"},
             {"nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq - 0 1", "castling: the king or the rook"},
             {"4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "en passant"},
             {"4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"},
             {"4k3/8/8/8/8/8/8/4K3 w - - 0 x", "move number"},
             {"4k3/8/8/8/8/8/8/4K3 w - - 0 1 moves e1e2", "unexpected 'moves'"}}) {
        EXPECT_THAT(refusal("chess", fen), testing::StartsWith(cause));
    }
}

TEST(Fen, ReadsTextAsPeopleSaveIt) {
    const std::string clean = "r3k3/8/8/8/8/8/8/4K2R b Kq - 0 1";
    for (const char* text :
         {"\xEF\xBB\xBF r3k3/8/8/8/8/8/8/4K2R\tb  Kq - 0 1\r\n", "r3k3/8/8/8/8/8/8/4K2R b qK -",
          "r3k3/8/8/8/8/8/8/4K2R b Ha - 0 1;", "r3k3/8/8/8/8/8/8/4K2R b Kq - bm O-O-O; id \"a 1\";"}) {
        EXPECT_EQ(board_at("chess", text)->position_text(Notation::plain), clean);
    }
}

TEST(Chess960, HasNineHundredSixtyStarts) {
    std::set<std::uint64_t> starts;
    for (int number = 0; number < 960; ++number) starts.insert(chess::start_position(number).hash);
    EXPECT_EQ(starts.size(), 960U);
    EXPECT_THAT(to_fen(chess::start_position(0), chess::Variant::chess960), testing::StartsWith("bbqnnrkr/"));
    for (const auto& [variant, rights] :
         {std::pair(chess::Variant::standard, "KQ"), std::pair(chess::Variant::chess960, "HAhf")}) {
        EXPECT_EQ(to_fen(chess::start_position({518, 0}, variant), variant),
                  std::string("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w ") + rights + " - 0 1");
    }
    EXPECT_THAT(to_fen(chess::start_position(959), chess::Variant::chess960),
                testing::StartsWith("rkrnnqbb/"));
}

TEST(San, SaysNoMoreThanItMustAndReadsLooseForms) {
    const chess::Position position = chess_position("1n2k3/P7/8/3pP3/Q6Q/8/8/R3K2Q b Q - 0 1");
    chess::Position white_to_move = chess_position("1n4k1/P7/8/3pP3/Q6Q/8/8/R3K2Q w Q d6 0 1");
    for (const auto& [loose, exact] : std::vector<std::pair<std::string, std::string>>{{"0-0-0", "O-O-O"},
                                                                                       {"ed6 e.p.", "exd6"},
                                                                                       {"ab8Q", "axb8=Q+"},
                                                                                       {"a8=n!?", "a8=N"},
                                                                                       {"Qh4-e4", "Qh4e4"},
                                                                                       {"Qa4e4", "Qae4"},
                                                                                       {"Qh1e4", "Q1e4"},
                                                                                       {"e1c1", "O-O-O"},
                                                                                       {"a1b1", "Rb1"}}) {
        const auto move = chess::parse_san(white_to_move, loose);
        ASSERT_TRUE(move) << move.error().message;
        EXPECT_EQ(chess::to_san(white_to_move, *move), exact);
    }
    EXPECT_THAT(chess::parse_san(white_to_move, "Qe4").error().message, testing::HasSubstr("ambiguous"));
    EXPECT_FALSE(chess::parse_san(position, "O-O"));
}

TEST(ChessExchange, CountsRecapturesAndHiddenAttackers) {
    for (const auto& [fen, text, net] : std::vector<std::tuple<std::string, std::string, int>>{
             {"4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", 100},
             {"4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", -400},
             {"3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100},
             {"8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100},
             {"4k3/8/4p3/8/8/2N5/8/4K3 w - -", "c3d5", -320}}) {
        const chess::Position position = chess_position(fen);
        const chess::Move move = *chess::parse_uci(position, text, chess::Variant::standard);
        EXPECT_TRUE(chess::see_at_least(position, move, Score(net))) << fen;
        EXPECT_FALSE(chess::see_at_least(position, move, Score(net + 1))) << fen;
    }
}

TEST(ChessClassical, TreatsBothColoursAlike) {
    for_random_boards(game_named("chess"), 1000, [](const Board& board) {
        const chess::Position& position = static_cast<const BoardOf<Chess>&>(board).position();
        chess::Position flipped;
        for (const chess::Square square : chess::Squares{position.occupied()}) {
            flipped.put(opponent(position.side_on(square)), position.kind_on(square),
                        relative(chess::black, square));
        }
        flipped.mover = opponent(position.mover);
        ASSERT_EQ(chess::classical(*chess::complete(flipped)), chess::classical(position));
    });
}

}  // namespace
}  // namespace nihilo
