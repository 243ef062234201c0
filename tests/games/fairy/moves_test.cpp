// Chess from a rules file against the published counts and the hand-written generator, and what must hold in
// games that mix the rarer rules.
#include <gmock/gmock.h>

#include <set>

#include "games/fairy/faults.h"
#include "games/fairy/inside.h"
#include "games/fairy/royals.h"
#include "support/needs_game.h"
#include "support/sanitized.h"
#include "support/table.h"

namespace nihilo::fairy {
namespace {

std::string chess_section(std::string_view game) {
    return child_of(game == "chess" ? "chess" : "fischerandom");
}

std::multiset<std::string> move_texts(const Board& board) {
    std::multiset<std::string> texts;
    for (const MoveCode move : board.legal_moves()) texts.insert(board.move_text(move, Notation::plain));
    return texts;
}

TEST(FairyChess, GivesThePublishedPerftCounts) {
    constexpr std::uint64_t most_nodes = sanitized ? 300'000 : 1'500'000;
    int rows = 0;
    for (const TableRow& row : read_table("perft.tsv")) {
        if (!row.at("game").starts_with("chess") || std::stoull(row.at("nodes")) > most_nodes) continue;
        const SectionBoard board(chess_section(row.at("game")), row.at("fen"));
        EXPECT_EQ(board->perft(std::stoi(row.at("depth"))), std::stoull(row.at("nodes"))) << row.at("fen");
        ++rows;
    }
    EXPECT_GE(rows, 9);
}

TEST(FairyChess, HasTheMovesAndChecksOfTheBuiltInGames) {
    for (const char* name : {"chess", "chess960"}) {
        NIHILO_NEEDS_GAME(name);
        const SectionBoard defined(chess_section(name));
        for_random_boards(game_named(name), sanitized ? 150 : 1000, [&](const Board& board) {
            const std::string fen = board.position_text(Notation::plain);
            const auto same = defined->rules().parse(fen, Notation::plain);
            ASSERT_TRUE(same) << fen;
            ASSERT_EQ(move_texts(**same), move_texts(board)) << fen;
            ASSERT_EQ((*same)->forced(), board.forced()) << fen;
        });
    }
}

TEST(FairyMoveCodes, NeverChange) {
    const auto code = [](const Inside& at, std::string_view move) {
        return static_cast<int>(at.game().encode(at.position(), at.move(move)));
    };
    const Inside house(child_of("crazyhouse"), "4k3/P7/8/8/8/8/8/4K2R[N] w K - 0 1");
    EXPECT_EQ(code(house, "h1h2"), 1 + 15 + 128 * 7);
    EXPECT_EQ(code(house, "e1g1"), 1 + 7 + 128 * 4);
    EXPECT_EQ(code(house, "N@b1"), 1 + 1 + 128 * (100 + 2));  // b, k, n
    // Black's 22 ways onto the first rank come before, with four choices each.
    EXPECT_EQ(code(house, "a7a8n"), 1 + 22 * 4 + 1 + 3 * 16384);
    const Inside mini(child_of("minishogi"), "4k/P4/5/5/K4[-] w 0 1");
    EXPECT_EQ(code(mini, "a4a5+"), 1 + 20 + 128 * 15 + 16384);
}

class OddGame : public testing::TestWithParam<const char*> {
protected:
    template <class Visit>
    static void for_positions(int count, Visit visit) {
        const SectionBoard start(std::string("[odd:") + GetParam());
        const auto visit_board = [&](const Board& board) {
            if (HasFailure()) return;
            SCOPED_TRACE(board.position_text(Notation::plain));
            const auto legal = std::make_unique<MoveList>();
            game_of(board).legal_moves(line_of(board).back(), *legal);
            visit(game_of(board), line_of(board).back(), *legal);
        };
        for_random_boards(start->rules(), sanitized ? count / 4 : count, visit_board);
    }
};

INSTANTIATE_TEST_SUITE_P(
    , OddGame,
    testing::Values("grasshopper]\ncheckCounting = true", "nightrider]\nchecking = false",
                    "minixiangqi]\njanggiCannon = c\npieceDrops = true\ncapturesToHand = true",
                    "berolina]\nmustCapture = true", "atomic]\npieceDrops = true\ncapturesToHand = true",
                    "placement]\ncapturesToHand = true", "kyotoshogi]\ncheckCounting = true",
                    "spartan]\npass = true", "grand]\npieceDrops = true\ncapturesToHand = true",
                    "shatranj]\nflyingGeneral = true\nflagRegion = d4 e5", "ataxx]", "flipello]", "clobber]"),
    [](const auto& game) {
        const std::string text = game.param;
        return text.substr(0, text.find(']'));
    });

TEST_P(OddGame, EveryWayToAMoveFindsTheSameOnes) {
    Random random(1);
    for_positions(160, [&](const Fairy& game, const Position& position, const MoveList& legal) {
        EXPECT_LE(legal.size(), most_moves(game.tables));
        const auto staged = std::make_unique<MoveList>();
        game.noisy_moves(position, *staged);
        const int noisy = staged->size();
        game.quiet_moves(position, *staged);
        ASSERT_EQ(staged->size(), legal.size());
        for (int i = 0; i < legal.size(); ++i) {
            EXPECT_EQ(game.is_noisy(position, (*staged)[i]), i < noisy);
            EXPECT_TRUE(game.decode(position, game.encode(position, (*staged)[i])) == (*staged)[i]);
        }
        // The origins of a legal move, with any target and variation.
        const int origin = (static_cast<int>(game.encode(position, random.pick(legal))) - 1) & 0x3F80;
        for (int rest = 0; rest < 4 * 128; ++rest) {
            const auto code =
                static_cast<MoveCode>(1 + origin + rest % 128 + rest / 128 * codes_per_variation);
            const std::optional<Move> move = game.decode(position, code);
            if (move && std::count(legal.begin(), legal.end(), *move) != 1) FAIL() << static_cast<int>(code);
        }
    });
}

// Setting a position up refuses it if the side that has just moved is in check.
TEST_P(OddGame, AMoveGivesThePositionThatSettingItUpWould) {
    Random random(2);
    for_positions(160, [&](const Fairy& game, const Position& position, const MoveList& legal) {
        for (int tries = 0; tries < 6; ++tries) {
            const Move move = random.pick(legal);
            const Position next = game.play(position, move);
            const Result<Position> fresh = complete(game.tables, setup_of(game.tables, next));
            ASSERT_TRUE(fresh) << game.move_text(position, move, Notation::plain);
            EXPECT_TRUE(fresh->hash == next.hash && fresh->part_hashes == next.part_hashes);
            EXPECT_TRUE(fresh->kings == next.kings && fresh->anchors == next.anchors);
            EXPECT_TRUE(fresh->tallies == next.tallies && fresh->piece_count == next.piece_count);
            EXPECT_EQ(gives_check<SquareSet>(game.tables, position, move), static_cast<bool>(next.checkers));
        }
    });
}

TEST_P(OddGame, ChangesKeepThePieceSquaresInStep) {
    Random random(3);
    std::optional<FeatureMap> map;
    for_positions(160, [&](const Fairy& game, const Position& position, const MoveList& legal) {
        if (!map) map = *game.feature_map({});
        const Move move = random.pick(legal);
        PieceSquares before;
        PieceSquares after;
        Changes changes;
        game.list_piece_squares(position, before);
        game.list_piece_squares(game.play(position, move), after);
        game.list_changes(position, move, changes);
        std::set<PieceSquare> present(before.begin(), before.end());
        for (const PieceSquare removed : changes.removed) EXPECT_EQ(present.erase(removed), 1U);
        for (const PieceSquare added : changes.added) EXPECT_TRUE(present.insert(added).second);
        EXPECT_EQ(present, std::set<PieceSquare>(after.begin(), after.end()));
        EXPECT_LE(after.size(), map->max_piece_squares);
        for (const PieceSquare piece_square : after)
            EXPECT_NE(map->input({}, piece_square), FeatureMap::unused);
    });
}

}  // namespace
}  // namespace nihilo::fairy
