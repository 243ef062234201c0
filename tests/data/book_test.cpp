#include "data/book.h"

#include "core/text.h"
#include "data/game_text.h"
#include "data/samples.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

using samples::counts;
using samples::foreign_file;
using testing::HasSubstr;

Book book_of(std::string_view game, const std::string& text, int max_plies = 100, bool strict = false) {
    const ScratchFolder folder;
    return open_book(folder.file("book.txt", text), game_named(game), max_plies, {.strict = strict});
}

std::vector<std::uint64_t> book_hashes(std::string_view game, const std::string& text, int max_plies = 100) {
    const Book book = book_of(game, text, max_plies, true);
    std::vector<std::uint64_t> hashes(book.size());
    for (std::size_t i = 0; i < book.size(); ++i) hashes[i] = book[i]->hash();
    return hashes;
}

std::string first_position(std::string_view game, const std::string& text) {
    return book_of(game, text)[0]->position_text(Notation::plain);
}

TEST(Book, MessyTextGivesTheSamePositionsInEveryGame) {
    for (const Rules* rules : all_games()) {
        std::string text = "\xEF\xBB\xBF# by Jos\xE9\r\n\r\n";
        std::vector<std::uint64_t> expected;
        for_random_boards(*rules, 40, [&](const Board& board) {
            text += " \t" + board.position_text(Notation::plain) + (expected.size() % 2 == 0 ? ";" : "") +
                    " \r\n";
            expected.push_back(board.hash());
        });
        EXPECT_EQ(book_hashes(rules->info().name, text), expected);
    }
}

TEST(Book, OneOpeningReadsAlikeInEveryForm) {
    NIHILO_NEEDS_GAME("chess");
    const std::vector expected{board_at("chess", "", "e2e4")->hash()};
    const std::string position = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR\tb KQkq -";
    EXPECT_EQ(book_hashes("chess", position), expected);
    EXPECT_EQ(book_hashes("chess", position + " c0 \"few moves in\"; bm e5;"), expected);
    EXPECT_EQ(book_hashes("chess", "position startpos moves e2e4"), expected);
    EXPECT_EQ(book_hashes("chess", "[White \"Jos\xE9\"]\r\n\r\n1. e4 *"), expected);
    EXPECT_EQ(book_hashes("chess", "1. e4 e5 2. Nf3", 1), expected);
}

TEST(Book, ReadsShogiAsGuisSaveIt) {
    NIHILO_NEEDS_GAME("shogi");
    const std::vector expected{board_at("shogi", "", "7g7f 3c3d")->hash()};
    for (const char* text :
         {"position startpos moves 7g7f 3c3d resign", "startpos 7g7f 3c3d", "7g7f 3c3d", "moves 7g7f 3c3d",
          "position sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1 moves 7g7f 3c3d",
          "V2.2\r\nN+\x90\xE6\x8E\xE8\r\nPI\r\n+\r\n+7776FU,T1\r\n-3334FU,T2\r\n%TIME_UP\r\n",
          "+7776FU\n-3334FU"}) {
        EXPECT_EQ(book_hashes("shogi", text), expected) << text;
    }
    const Path match = foreign_file("own-match-output.csa");
    const Book book = open_book(match, game_named("shogi"), 2);
    ASSERT_EQ(book.size(), 2U);
    EXPECT_EQ(book[1]->hash(), board_at("shogi", "", "5i4h 4a3b")->hash());
    EXPECT_THAT(input_error([&] { open_book(match, game_named("shogi")); }), HasSubstr("--book-plies"));
}

TEST(Book, KeepsEachOpeningsStartAndMovesAcrossPiecesInEveryGame) {
    for (const Rules* rules : all_games()) {
        Random random(2);
        std::vector<std::unique_ptr<Board>> openings;
        std::string games;
        while (openings.size() < 80) {
            auto board = rules->random_start(random);
            for (int ply = 0; ply < 4; ++ply) ASSERT_TRUE(board->play(random.pick(board->legal_moves())));
            games += write_game(*board, {.event = std::string(4000, 'x')}).append(game_separator(*rules));
            openings.push_back(std::move(board));
        }
        const Book book = book_of(rules->info().name, games);
        ASSERT_EQ(book.size(), openings.size()) << rules->info().name;
        for (std::size_t i = 0; i < book.size(); ++i) {
            EXPECT_EQ(book[i]->hash(), openings[i]->hash());
            EXPECT_TRUE(std::ranges::equal(book[i]->moves(), openings[i]->moves()));
        }
        EXPECT_NE(book.digest(), book_of(rules->info().name, games, 3).digest());
    }
}

TEST(Book, AListOfGamesWithoutTagsIsCutBetweenThem) {
    NIHILO_NEEDS_GAME("chess");
    std::string text;
    for (int i = 0; i < 600; ++i)
        text += "1. e4 (\n1. d4 d5 2. c4) {" + std::string(1000, 'x') + "\n1. c4 is fine} e5\n";
    const Book book = book_of("chess", text);
    EXPECT_EQ(counts(book.report), "600 kept");
    for (std::size_t i = 0; i < book.size(); ++i) ASSERT_EQ(book[i]->moves().size(), 2U);
}

TEST(Book, OneBadOpeningCostsThatOpening) {
    NIHILO_NEEDS_GAME("chess");
    const Book book = open_book(foreign_file("epd-one-finished.epd"), game_named("chess"));
    EXPECT_EQ(counts(book.report), "1 kept, 1 finished_opening");
    EXPECT_THAT(book.report.notes().at(0),
                HasSubstr("line 2: the game is already over (insufficient material)"));
    EXPECT_EQ(counts(book_of("chess", "My openings\nstartpos\nstartpos moves e2e5\ne2e4").report),
              "2 kept, 1 bad_position, 1 illegal_move");
    // A result is nothing to an opening.
    EXPECT_EQ(open_book(foreign_file("contradicted-result.pgn"), game_named("chess")).size(), 2U);
    EXPECT_EQ(open_book(foreign_file("time-forfeit.pgn"), game_named("chess")).size(), 1U);
}

TEST(Book, AFaultNamesTheFileTheLineAndTheRealCause) {
    NIHILO_NEEDS_GAME("chess960");
    NIHILO_NEEDS_GAME("chess");
    NIHILO_NEEDS_GAME("shogi");
    using namespace std::string_literals;
    const auto error = [](const std::string& text, std::string_view game = "chess") {
        return input_error([&] { book_hashes(game, text); });
    };
    EXPECT_THAT(error("startpos\n\n4k3/8/8/8/8/8/8/4K3 w X - 0 1"), HasSubstr("book.txt: line 3: castling"));
    EXPECT_THAT(error("startpos moves e2e5"), HasSubstr("line 1: 'e2e5'"));
    EXPECT_THAT(error("1. e4 *\n1. f3 e5 2. g4 Qh4"), HasSubstr("line 2: the game is already over"));
    EXPECT_THAT(error("# nothing\n"), HasSubstr("holds no openings"));
    EXPECT_THAT(error("4k3/8/8/8/8/8/P7/4K3 w\0 - -\n"s), HasSubstr("line 1: the line holds a NUL"));
    EXPECT_THAT(error("4k3/8/8/8/8/8/P7/4K3 w\r - -\n"), HasSubstr("line 1: a stray carriage return"));
    EXPECT_THAT(error("nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq -"), HasSubstr("--game chess960"));
    EXPECT_THAT(error("#YANEURAOU-DB2016 1.00\nsfen 4k4/9/9/9/9/9/9/9/4K4 b P 1\nP*5b none 0 32 1", "shogi"),
                HasSubstr("a YaneuraOu book"));
}

TEST(Epd, OperationsGiveTheCounters) {
    NIHILO_NEEDS_GAME("chess");
    const std::string position = "4k3/pp6/8/8/8/8/PP6/R3K3 w - - ";
    EXPECT_EQ(
        open_book(foreign_file("epd-counters.epd"), game_named("chess"))[0]->position_text(Notation::plain),
        position + "98 80");
    EXPECT_EQ(first_position("chess", position + "c0 \"a; hmvc 5\"; fmvn 7; bm a3;hmvc 3"), position + "3 7");
    EXPECT_EQ(first_position("chess", position + "4 9; id \"x\";"), position + "4 9");
    EXPECT_THAT(input_error([&] { book_of("chess", position + "hmvc -1;"); }), HasSubstr("hmvc: '-1'"));
}

TEST(Fen, StaleCastlingRightsAreDroppedWithANote) {
    NIHILO_NEEDS_GAME("chess");
    NIHILO_NEEDS_GAME("chess960");
    const Book odds = open_book(foreign_file("odds-stale-castling.epd"), game_named("chess"));
    EXPECT_EQ(odds[0]->position_text(Notation::plain),
              "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1");
    EXPECT_THAT(odds.report.notes().at(0), HasSubstr("line 1: castling: 'Q' is dropped"));

    const auto rights = [](std::string_view game, const std::string& pieces, const std::string& claimed) {
        return std::string(split_words(first_position(game, pieces + " w " + claimed + " -"))[2]);
    };
    EXPECT_EQ(rights("chess", "r4rk1/8/8/8/8/8/8/R4RK1", "KQkq"), "-");     // Both have castled.
    EXPECT_EQ(rights("chess", "1r2k2r/8/8/8/8/8/8/R3K2R", "KQkq"), "KQk");  // A rook has moved.
    EXPECT_EQ(rights("chess", "4k3/8/8/8/8/8/8/3K3R", "K"), "-");           // The king has.
    EXPECT_EQ(rights("chess", "r3k2r/8/8/8/8/8/4K3/R6R", "KQkq"), "kq");
    EXPECT_EQ(rights("chess960", "1r2k3/8/8/8/8/8/8/1R2K1R1", "GBgb"), "GBb");
    EXPECT_EQ(game_named("chess").position_note("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", Notation::plain), "");
    // These are Chess960: mirrored, written as files, and a start whose two sides differ.
    for (const char* fen : {"1r1k2r1/8/8/8/8/8/8/1R1K2R1 w KQkq -", "4k3/8/8/8/8/8/8/3K2R1 w G -",
                            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq -"}) {
        EXPECT_THAT(game_named("chess").parse(fen, Notation::plain).error().message, HasSubstr("Chess960"));
    }
}

}  // namespace
}  // namespace nihilo
