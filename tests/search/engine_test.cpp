#include "search/engine.h"

#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "support/boards.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

constexpr std::size_t test_table_bytes = 1 << 18;

Evaluation seeded_network(const Rules& rules, std::string_view architecture = "psq-32", int seed = 1,
                          int score_scale = 300) {
    const int inputs = rules.feature_map({})->inputs();
    Network network =
        random_network(rules.info().label(), *parse_architecture(architecture), inputs, Random(seed));
    network.quantisation.score_scale = score_scale;
    return *evaluation_by(std::move(network), rules);
}

/// A clock that advances a millisecond whenever it is read.
struct TickingClock final : Observer {
    std::int64_t now = 0;
    int polls = 0;
    void poll() override { ++polls; }
    std::int64_t elapsed_milliseconds() override { return now++; }
};

class SearchOf : public testing::TestWithParam<const Rules*> {
protected:
    Engine engine_{*GetParam(), seeded_network(*GetParam()), test_table_bytes};
};

INSTANTIATE_TEST_SUITE_P(, SearchOf, testing::ValuesIn(all_games().begin(), all_games().end()),
                         [](const auto& game) { return std::string(game.param->info().name); });

TEST_P(SearchOf, TheUnitOfANetworksScoresChangesOnlyTheUnitOfTheResult) {
    Engine doubled(*GetParam(), seeded_network(*GetParam(), "psq-32", 1, 600), test_table_bytes);
    for_random_boards(*GetParam(), 10, [&](const Board& board) {
        EXPECT_EQ(doubled.evaluate(board) / 2, engine_.evaluate(board));
        const Limits limits{.depth = 6, .hard_nodes = 2000};
        const SearchResult& usual = engine_.search(board, limits);
        const SearchResult& result = doubled.search(board, limits);
        EXPECT_EQ(result.nodes, usual.nodes);
        EXPECT_EQ(result.best_move(), usual.best_move());
        if (usual.variations.empty()) return;
        const Score score = usual.variations[0].score;
        EXPECT_EQ(result.variations[0].score, is_evaluation(score) ? score * 2 : score);
    });
}

TEST_P(SearchOf, RememberedEvaluationsNeverChangeASearch) {
    const Limits limits{.depth = 6, .hard_nodes = 2000};
    const Evaluation layered = seeded_network(*GetParam(), "psq-32-8");
    engine_.set_evaluation(seeded_network(*GetParam(), "psq-32-8", 2));
    engine_.search(*GetParam()->start(), limits);
    engine_.set_evaluation(layered);
    for_random_boards(*GetParam(), 10, [&](const Board& board) {
        Engine fresh(*GetParam(), layered, test_table_bytes);
        const SearchResult& expected = fresh.search(board, limits);
        for (int again = 0; again < 2; ++again) {
            engine_.clear();
            const SearchResult& result = engine_.search(board, limits);
            EXPECT_EQ(result.nodes, expected.nodes);
            ASSERT_EQ(result.best_move(), expected.best_move());
            if (!result.variations.empty()) {
                EXPECT_EQ(result.variations[0].score, expected.variations[0].score);
            }
        }
    });
}

TEST(Search, RemembersApartPositionsThatOnlyTheNetworkTellsApart) {
    NIHILO_NEEDS_GAME("crazyhouse");
    const auto promoted = board_at("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3[] w - - 0 1");
    const auto born = board_at("crazyhouse", "4k3/8/8/8/8/8/8/Q3K3[] w - - 0 1");
    int differences = 0;
    for (int seed = 1; seed <= 8; ++seed) {
        const Evaluation layered = seeded_network(born->rules(), "psq-32-8", seed);
        Engine used(born->rules(), layered, test_table_bytes);
        Engine fresh(born->rules(), layered, test_table_bytes);
        const Score other = used.search(*promoted, {.depth = 1}).variations[0].score;
        used.clear();
        const Score expected = fresh.search(*born, {.depth = 1}).variations[0].score;
        EXPECT_EQ(used.search(*born, {.depth = 1}).variations[0].score, expected);
        differences += other != expected ? 1 : 0;
    }
    EXPECT_GT(differences, 0);
}

TEST_P(SearchOf, GivesDistinctLegalLinesInOrderOfScore) {
    // A random network can make a quiescence search explode. Material cannot, so no search needs a node cap.
    engine_.set_evaluation({.kind = Evaluation::Kind::material});
    for_random_boards(*GetParam(), 150, [&](const Board& board) {
        const SearchResult& result = engine_.search(board, {.depth = 3, .variations = 3});
        std::set<MoveCode> first_moves;
        Score previous = infinite_score;
        for (const Variation& variation : result.variations) {
            EXPECT_TRUE(first_moves.insert(variation.moves[0]).second);
            EXPECT_LE(variation.score, std::exchange(previous, variation.score));
            const auto copy = board.clone();
            for (const MoveCode move : variation.moves) ASSERT_TRUE(copy->play(move));
        }
        if (board.legal_moves().size() >= 6) {
            EXPECT_EQ(first_moves.size(), 3U);
        }
    });
}

TEST_P(SearchOf, GivesDistinctLegalLinesWhereverANodeLimitStopsIt) {
    int nodes = 0;
    for_random_boards(*GetParam(), 100, [&](const Board& board) {
        const SearchResult& result = engine_.search(board, {.hard_nodes = nodes += 13, .variations = 3});
        ASSERT_FALSE(result.variations.empty());
        std::set<MoveCode> first_moves;
        for (const Variation& variation : result.variations) {
            EXPECT_TRUE(first_moves.insert(variation.moves[0]).second);
            const auto copy = board.clone();
            for (const MoveCode move : variation.moves) ASSERT_TRUE(copy->play(move));
        }
    });
}

TEST_P(SearchOf, RepeatsExactlyOnceClearedAndOnAnyKernels) {
    const auto board = GetParam()->start();
    const std::int64_t nodes = engine_.search(*board, {.depth = 6}).nodes;
    EXPECT_NE(engine_.search(*board, {.depth = 6}).nodes, nodes);
    Evaluation evaluation = seeded_network(*GetParam());
    for (const Kernels* kernels : available_kernels()) {
        evaluation.kernels = kernels;
        engine_.set_evaluation(evaluation);
        EXPECT_EQ(engine_.search(*board, {.depth = 6}).nodes, nodes) << kernels->name;
    }
}

TEST_P(SearchOf, OwesNothingToSearchesBeforeItWasCleared) {
    for_random_boards(*GetParam(), 150, [&](const Board& board) {
        Engine fresh(*GetParam(), seeded_network(*GetParam()), test_table_bytes);
        engine_.clear();
        const Limits limits{.depth = 5, .soft_nodes = 500};
        ASSERT_EQ(engine_.search(board, limits).nodes, fresh.search(board, limits).nodes);
    });
}

TEST_P(SearchOf, KeepsItsLimits) {
    const auto board = GetParam()->start();
    EXPECT_EQ(engine_.search(*board, {.hard_nodes = 3000}).nodes, 3000);
    EXPECT_EQ(engine_.search(*board, {.soft_nodes = 1}).variations[0].depth, 1);
    EXPECT_NE(engine_.search(*board, {.hard_nodes = 1}).variations[0].depth, 0);
    TickingClock clock;
    EXPECT_NE(engine_.search(*board, {.hard_milliseconds = 5}, &clock).best_move(), MoveCode::none);
    EXPECT_EQ(clock.now, 6);
    EXPECT_EQ(clock.polls, 6);
    const MoveCode only = board->legal_moves().back();
    EXPECT_EQ(engine_.search(*board, {.depth = 3, .root_moves = {only}}).best_move(), only);
}

TEST_P(SearchOf, HasALegalMoveEvenIfStoppedBeforeItStarts) {
    const auto board = GetParam()->start();
    engine_.prepare(*board, {});
    engine_.stop();
    EXPECT_TRUE(board->play(engine_.search().best_move()));
}

TEST_P(SearchOf, CountsItsHelperThreadsNodesAndStopsThem) {
    Engine engine(*GetParam(), {}, test_table_bytes, 3);
    const auto board = GetParam()->start();
    engine.prepare(*board, {.hard_nodes = 30000});
    const std::jthread first([&] { engine.assist(1); });
    const std::jthread second([&] { engine.assist(2); });
    const SearchResult& result = engine.search();
    EXPECT_GE(result.nodes, 30000);
    EXPECT_TRUE(board->play(result.best_move()));
}

TEST(Search, PlaysWhatAHelperFoundIfTheMainThreadFoundLess) {
    const auto board = board_at("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    Engine engine(board->rules(), {}, test_table_bytes, 2);
    engine.prepare(*board, {});
    engine.assist(1);  // With a mate in one, it soon comes to the last depth.
    engine.stop();
    EXPECT_EQ(board->move_text(engine.search().best_move(), Notation::plain), "a1a8");
    // The next search does not inherit the vote.
    engine.prepare(*board, {});
    engine.stop();
    EXPECT_EQ(engine.search().variations[0].depth, 0);
}

TEST_P(SearchOf, ScoresAPositionAlikeHoweverItWasReached) {
    for_random_boards(*GetParam(), 200, [&](const Board& board) {
        const auto fresh = board_at(GetParam()->info().name, board.position_text(Notation::plain));
        ASSERT_EQ(engine_.evaluate(board), engine_.evaluate(*fresh));
    });
}

std::pair<std::string, Score> chess_answer(std::string_view fen, std::string_view moves, int depth) {
    const auto board = board_at("chess", fen, moves);
    Engine engine(board->rules(), {}, test_table_bytes);
    const SearchResult& result = engine.search(*board, {.depth = depth});
    return {board->move_text(result.best_move(), Notation::plain), result.variations[0].score};
}

TEST(ChessSearch, FindsMatesAtTheirDistance) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_EQ(chess_answer("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "", 3),
              std::pair(std::string("a1a8"), win_in(Ply(1))));
    EXPECT_EQ(chess_answer("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "", 16),
              std::pair(std::string("d5g8"), win_in(Ply(3))));
    EXPECT_EQ(chess_answer("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "d5g8", 6).second, loss_in(Ply(2)));
}

TEST(ChessSearch, TakesAThirdRepetitionWhenLost) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_EQ(chess_answer("6k1/8/8/8/8/8/8/QR4K1 w - -", "g1h1 g8f8 h1g1 f8g8 g1h1 g8f8 h1g1", 5),
              std::pair(std::string("f8g8"), draw_score));
}

TEST(ChessSearch, HasNoLineWhereThereIsNoMove) {
    NIHILO_NEEDS_GAME("chess");
    Engine engine(game_named("chess"), {}, test_table_bytes);
    EXPECT_TRUE(engine.search(*board_at("chess", "7k/5Q2/6K1/8/8/8/8/8 b - -"), {}).variations.empty());
}

TEST(AllotTime, NeverPlansToOverstep) {
    for (const std::int64_t remaining : {-50, 0, 1, 30, 1000, 600'000}) {
        for (const Clock clock : {Clock{remaining}, Clock{remaining, 5000}, Clock{remaining, 0, 0, 1}}) {
            Limits limits;
            allot_time(limits, clock, 10, {});
            EXPECT_LE(limits.hard_milliseconds, std::max<std::int64_t>(remaining - 10, 0));
            EXPECT_EQ(limits.hard_milliseconds > 0,
                      remaining >= 1000 || (remaining == 30 && clock.increment + clock.moves_to_go > 0));
        }
    }
    Limits limits;
    allot_time(limits, {.byoyomi = 1000}, 10, {});
    EXPECT_EQ(limits.hard_milliseconds, 990);
}

TEST(AllotTime, LeavesTimeForAStallInALongGame) {
    Clock clock{8000, 80};
    for (int move = 0; move < 200; ++move) {
        Limits limits;
        allot_time(limits, clock, 5, {});
        ASSERT_GE(clock.remaining - limits.hard_milliseconds, 200) << move;
        clock.remaining += clock.increment - limits.hard_milliseconds;
    }
}

TEST(Evaluation, RefusesAnotherGamesNetworkByNameUnlessAllowed) {
    NIHILO_NEEDS_GAME("english");
    NIHILO_NEEDS_GAME("brazilian");
    const Network english = *seeded_network(game_named("english")).network;
    EXPECT_THAT(evaluation_by(english, game_named("brazilian")).error().message,
                testing::AllOf(testing::HasSubstr("english"), testing::HasSubstr("brazilian")));
    EXPECT_TRUE(evaluation_by(english, game_named("brazilian"), Foreign::allow));
}

}  // namespace
}  // namespace nihilo
