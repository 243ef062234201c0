#include "data/book.h"

#include <gmock/gmock.h>

#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

std::vector<std::uint64_t> book_hashes(std::string_view game, const std::string& text, int max_plies = 100) {
    const ScratchFolder folder;
    std::vector<std::uint64_t> hashes;
    for (const auto& board : read_book(folder.file("book.txt", text), game_named(game), max_plies))
        hashes.push_back(board->hash());
    return hashes;
}

TEST(Book, MessyTextGivesTheSamePositionsInEveryGame) {
    for (const Rules* rules : all_games()) {
        std::string text = "\xEF\xBB\xBF# by Jos\xE9\r\n\r\n";
        std::vector<std::uint64_t> expected;
        for (const std::string_view position : rules->info().sample_positions) {
            text += " \t" + std::string(position) + (expected.size() % 2 == 0 ? ";" : "") + " \r\n";
            expected.push_back(board_at(rules->info().name, position)->hash());
        }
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

TEST(Book, AFaultNamesTheFileAndLine) {
    NIHILO_NEEDS_GAME("chess");
    const auto error = [](const std::string& text) {
        return input_error([&] { book_hashes("chess", text); });
    };
    EXPECT_THAT(error("startpos\n\n4k3/8/8/8/8/8/8/4K3 w K - 0 1"),
                testing::HasSubstr("book.txt, line 3: castling"));
    EXPECT_THAT(error("startpos moves e2e5"), testing::HasSubstr("line 1: 'e2e5'"));
    EXPECT_THAT(error("1. e4 *\n1. f3 e5 2. g4 Qh4"), testing::HasSubstr("line 2: the game is already over"));
    EXPECT_THAT(error("# nothing\n"), testing::HasSubstr("has no openings"));
}

}  // namespace
}  // namespace nihilo
