#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "capi/engines.h"
#include "search/benchmark.h"

namespace nihilo {
namespace {

using testing::HasSubstr;

class CInterface : public testing::TestWithParam<std::string> {
protected:
    nihilo_result search(const nihilo_limits& limits) {
        nihilo_result result{};
        EXPECT_EQ(nihilo_search(engine, &limits, &result), NIHILO_OK) << nihilo_last_error(engine);
        return result;
    }

    EnginePointer owner = engine_for(GetParam());
    nihilo_engine* engine = owner.get();
};
INSTANTIATE_TEST_SUITE_P(, CInterface, testing::ValuesIn(c_game_names()),
                         [](const auto& it) { return it.param; });

TEST_P(CInterface, EveryMoveFitsTheBoardAndReadsBackFromBothTexts) {
    Random random(1);
    const std::string start = nihilo_position(engine);
    for (int ply = 0; ply < 60 && nihilo_verdict(engine, nullptr) == NIHILO_ONGOING; ++ply) {
        const nihilo_board* board = nihilo_read_board(engine);
        const nihilo_move* moves = nullptr;
        const int count = nihilo_legal_moves(engine, &moves);
        for (const nihilo_move move : std::span(moves, count)) {
            nihilo_move_info info;
            ASSERT_EQ(nihilo_describe_move(engine, move, &info), NIHILO_OK);
            const nihilo_square& origin = board->squares[info.path[0]];
            EXPECT_EQ(*origin.piece == 0, *info.drop != 0);
            for (const int taken : std::span(info.captures, info.capture_count)) {
                EXPECT_NE(board->squares[taken].side, nihilo_mover(engine));
            }
            for (const char* text : {info.text, info.record_text}) {
                nihilo_move read = 0;
                EXPECT_EQ(nihilo_parse_move(engine, text, &read), NIHILO_OK) << text;
                EXPECT_EQ(read, move) << text;
            }
        }
        ASSERT_EQ(nihilo_play(engine, moves[random.below(count)]), NIHILO_OK);
    }
    const nihilo_move* played = nullptr;
    for (int left = nihilo_played_moves(engine, &played); left > 0; --left) {
        ASSERT_EQ(nihilo_undo(engine), NIHILO_OK);
    }
    EXPECT_EQ(nihilo_position(engine), start);
    EXPECT_EQ(nihilo_undo(engine), NIHILO_BAD_MOVE);
}

TEST_P(CInterface, BadTextIsRefusedAndChangesNothing) {
    const std::string start = nihilo_position(engine);
    EXPECT_EQ(nihilo_set_position(engine, "nonsense"), NIHILO_BAD_POSITION);
    EXPECT_STRNE(nihilo_last_error(engine), "");
    EXPECT_EQ(play_text(engine, "nonsense"), NIHILO_BAD_MOVE);
    EXPECT_THAT(nihilo_last_error(engine), HasSubstr("nonsense"));
    EXPECT_EQ(play_text(engine, nullptr), NIHILO_BAD_ARGUMENT);
    EXPECT_EQ(nihilo_play(engine, 0), NIHILO_BAD_MOVE);
    EXPECT_EQ(nihilo_position(engine), start);
}

TEST_P(CInterface, ABadNetworkLeavesTheOldOne) {
    Bytes file = random_network_file(GetParam(), "psq-32");
    const int classical = evaluate(engine);
    ASSERT_EQ(nihilo_load_network(engine, file.data(), file.size()), NIHILO_OK);
    const int score = evaluate(engine);

    std::set<std::string> messages;
    file[file.size() / 2] ^= 1;
    for (const std::size_t size : {std::size_t{0}, file.size() - 1, file.size()}) {
        EXPECT_EQ(nihilo_load_network(engine, file.data(), size), NIHILO_BAD_NETWORK);
        messages.insert(nihilo_last_error(engine));
    }
    EXPECT_EQ(messages.size(), 3);
    EXPECT_STREQ(nihilo_evaluation_name(engine), "psq-32");
    EXPECT_EQ(evaluate(engine), score);

    nihilo_unload_network(engine);
    EXPECT_STREQ(nihilo_evaluation_name(engine), "classical");
    EXPECT_EQ(evaluate(engine), classical);
}

TEST_P(CInterface, EachLimitEndsTheSearch) {
    EXPECT_EQ(search({.depth = 3}).depth, 3);
    EXPECT_NEAR(static_cast<double>(search({.nodes = 1000}).nodes), 1000, 100);

    std::int64_t now = 5000;
    const auto tick = [](void* time) { return ++*static_cast<std::int64_t*>(time); };
    const nihilo_result result = search({.milliseconds = 10, .clock = tick, .context = &now});
    EXPECT_NEAR(static_cast<double>(now), 5011, 2);
    const std::string line = nihilo_line_text(engine, result.line, result.line_length);
    EXPECT_EQ(std::ssize(split_words(line)), result.line_length);
}

TEST_P(CInterface, BadLimitsAreNamed) {
    nihilo_result result;
    for (const auto& [limits, word] : {std::pair{nihilo_limits{.nodes = -1}, "nodes"},
                                       {nihilo_limits{.milliseconds = 5}, "clock"},
                                       {nihilo_limits{.depth = 1000}, "depth"},
                                       {nihilo_limits{.level = 11}, "level"}}) {
        EXPECT_EQ(nihilo_search(engine, &limits, &result), NIHILO_BAD_ARGUMENT);
        EXPECT_THAT(nihilo_last_error(engine), HasSubstr(word));
    }
}

TEST_P(CInterface, ProgressComesOncePerDepth) {
    std::vector<int> depths;
    const auto note = [](void* list, const nihilo_result* so_far) {
        static_cast<std::vector<int>*>(list)->push_back(so_far->depth);
    };
    search({.depth = 4, .progress = note, .context = &depths});
    EXPECT_THAT(depths, testing::ElementsAre(1, 2, 3, 4));
}

TEST_P(CInterface, AnotherThreadStopsAnEndlessSearch) {
    EXPECT_EQ(nihilo_stop(engine), 0);
    std::thread stopper([&] {
        while (nihilo_stop(engine) == 0) std::this_thread::yield();
    });
    const nihilo_result result = search({});
    stopper.join();
    EXPECT_EQ(nihilo_play(engine, result.line[0]), NIHILO_OK);
    EXPECT_EQ(search({.depth = 3}).depth, 3);
}

TEST_P(CInterface, ASeedRepeatsALevelsGameOnAnotherThread) {
    const auto play_out = [game = GetParam()](std::uint64_t seed) {
        const EnginePointer player = engine_for(game);
        nihilo_reset(player.get(), seed);
        const nihilo_limits limits{.level = 2};
        nihilo_result result;
        for (int ply = 0; ply < 12 && nihilo_search(player.get(), &limits, &result) == NIHILO_OK; ++ply) {
            nihilo_play(player.get(), result.line[0]);
        }
        return std::string(nihilo_position(player.get()));
    };
    std::string theirs;
    std::thread other([&] { theirs = play_out(7); });
    const std::string ours = play_out(7);
    other.join();
    EXPECT_EQ(ours, theirs);
    EXPECT_NE(ours, play_out(8));
}

TEST_P(CInterface, BenchCountsAsTheProgramDoes) {
    Engine reference(game_named(GetParam()), {}, benchmark_table_bytes);
    std::int64_t nodes = 0;
    ASSERT_EQ(nihilo_bench(engine, 3, nullptr, &nodes), NIHILO_OK);
    EXPECT_EQ(nodes, run_benchmark(reference, 3));
    EXPECT_EQ(nihilo_bench(engine, 3, "abacus", &nodes), NIHILO_BAD_ARGUMENT);
}

TEST(CLibrary, AFailedCreationGivesNoEngine) {
    nihilo_engine* engine = nullptr;
    EXPECT_EQ(nihilo_create("go", 0, &engine), NIHILO_UNKNOWN_GAME);
    EXPECT_EQ(nihilo_create(nullptr, 0, &engine), NIHILO_BAD_ARGUMENT);
    EXPECT_EQ(nihilo_create(nihilo_game_at(0)->name, SIZE_MAX, &engine), NIHILO_OUT_OF_MEMORY);
    EXPECT_EQ(engine, nullptr);
    EXPECT_EQ(nihilo_game_at(-1), nullptr);
}

TEST(CLibrary, AMateIsFoundAndEndsTheGame) {
    if (!find_game("chess")) GTEST_SKIP();
    const EnginePointer engine = engine_for("chess");
    for (const char* move : {"f3", "e7e5", "g4"}) ASSERT_EQ(play_text(engine.get(), move), NIHILO_OK);
    const nihilo_limits limits{.depth = 3};
    nihilo_result result;
    ASSERT_EQ(nihilo_search(engine.get(), &limits, &result), NIHILO_OK);
    EXPECT_EQ(result.plies_to_end, 1);
    ASSERT_EQ(nihilo_play(engine.get(), result.line[0]), NIHILO_OK);

    const char* reason = nullptr;
    EXPECT_EQ(nihilo_verdict(engine.get(), &reason), NIHILO_SECOND_WINS);
    EXPECT_STREQ(reason, "checkmate");
    EXPECT_EQ(nihilo_search(engine.get(), &limits, &result), NIHILO_GAME_OVER);
    EXPECT_EQ(play_text(engine.get(), "a3"), NIHILO_GAME_OVER);
}

TEST_P(CInterface, AStopThatComesBeforeTheSearchStillEndsIt) {
    const nihilo_result result = search({.should_stop = [](void* /*context*/) { return 1; }});
    EXPECT_LT(result.nodes, 2000);
    EXPECT_EQ(nihilo_play(engine, result.line[0]), NIHILO_OK);
}

TEST_P(CInterface, ACallbackCannotDisturbTheSearch) {
    const auto meddle = [](void* context, const nihilo_result* so_far) {
        auto* busy = static_cast<nihilo_engine*>(context);
        const nihilo_limits limits{.depth = 1};
        nihilo_result result;
        int score = 0;
        EXPECT_THAT((std::array{nihilo_play(busy, so_far->line[0]), nihilo_undo(busy), nihilo_reset(busy, 1),
                                nihilo_evaluate(busy, &score), nihilo_set_position(busy, nullptr),
                                nihilo_set_random_start(busy), nihilo_load_network(busy, "", 0),
                                nihilo_unload_network(busy), nihilo_search(busy, &limits, &result)}),
                    testing::Each(NIHILO_BUSY));
    };
    const std::int64_t disturbed = search({.depth = 4, .progress = meddle, .context = engine}).nodes;
    nihilo_reset(engine, 0);
    EXPECT_EQ(search({.depth = 4}).nodes, disturbed);
}

TEST(CLibrary, CastlingSaysWhereBothPiecesLand) {
    if (!find_game("chess960")) GTEST_SKIP();
    const EnginePointer engine = engine_for("chess960");
    ASSERT_EQ(nihilo_set_position(engine.get(), "1r4kr/8/8/8/8/8/8/1R4KR w HBhb - 0 1"), NIHILO_OK);
    const auto castling = [&](const char* text) {
        nihilo_move move = 0;
        nihilo_move_info info{};
        EXPECT_EQ(nihilo_parse_move(engine.get(), text, &move), NIHILO_OK);
        EXPECT_EQ(nihilo_describe_move(engine.get(), move, &info), NIHILO_OK);
        return info.castling ? std::vector(info.castling, info.castling + 3) : std::vector<int>();
    };
    EXPECT_THAT(castling("O-O-O"), testing::ElementsAre(58, 57, 59));
    EXPECT_THAT(castling("Kf1"), testing::IsEmpty());
}

}  // namespace
}  // namespace nihilo
