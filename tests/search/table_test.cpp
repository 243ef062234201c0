// What one search leaves in the transposition table must not mislead the next.
#include <gtest/gtest.h>

#include "search/engine.h"
#include "support/boards.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

Engine engine_of(std::string_view game) {
    return {game_named(game), {}, 1 << 22};
}

Score score_of(Engine& engine, const Board& board, int depth) {
    return engine.search(board, {.depth = depth}).variations[0].score;
}

constexpr std::string_view smothered_mate = "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -";

TEST(RestrictedRoot, ASecondVariationDoesNotHideAMate) {
    NIHILO_NEEDS_GAME("chess");
    Engine engine = engine_of("chess");
    engine.search(*board_at("chess", smothered_mate, "d5g8 f8g8"), {.depth = 12, .variations = 2});
    EXPECT_EQ(score_of(engine, *board_at("chess", smothered_mate), 12), win_in(Ply(3)));
}

TEST(RestrictedRoot, ChosenRootMovesDoNotHideAMate) {
    NIHILO_NEEDS_GAME("chess");
    Engine engine = engine_of("chess");
    const auto later = board_at("chess", smothered_mate, "d5g8 f8g8");
    engine.search(*later, {.depth = 14, .root_moves = {*later->parse_move("g1f1", Notation::plain)}});
    EXPECT_EQ(score_of(engine, *board_at("chess", smothered_mate), 12), win_in(Ply(3)));
}

TEST(DrawCounters, AWinDoesNotOutliveTheFiftyMoveRule) {
    NIHILO_NEEDS_GAME("chess");
    Engine engine = engine_of("chess");
    EXPECT_GT(score_of(engine, *board_at("chess", "8/8/8/4k3/8/8/8/KQ6 w - - 0 80"), 12), Score(500));
    EXPECT_EQ(score_of(engine, *board_at("chess", "8/8/8/4k3/8/8/8/KQ6 w - - 92 80"), 10), draw_score);
}

TEST(DrawCounters, ADrawByCountingDoesNotSpoilAWin) {
    NIHILO_NEEDS_GAME("chess");
    Engine engine = engine_of("chess");
    EXPECT_EQ(score_of(engine, *board_at("chess", "8/8/8/4k3/8/8/8/KQ6 w - - 92 80"), 20), draw_score);
    for (int depth = 1; depth <= 8; ++depth) {
        EXPECT_GT(score_of(engine, *board_at("chess", "8/8/8/4k3/8/8/8/KQ6 w - - 0 80"), depth), Score(500));
    }
}

TEST(DrawCounters, AStoredMateThatComesTooLateIsNotBelieved) {
    NIHILO_NEEDS_GAME("chess");
    const std::string rook_ending = "7k/8/8/4K3/8/8/8/R7 w - - ";
    Engine engine = engine_of("chess");
    ASSERT_EQ(score_of(engine, *board_at("chess", rook_ending + "0 80"), 20), win_in(Ply(5)));
    for (int depth = 1; depth <= 8; ++depth) {
        EXPECT_FALSE(is_mate(score_of(engine, *board_at("chess", rook_ending + "96 80"), depth))) << depth;
    }
    EXPECT_EQ(score_of(engine, *board_at("chess", rook_ending + "95 80"), 20), win_in(Ply(5)));
}

/// Plays random moves of kings, none of which offers a capture.
std::unique_ptr<Board> after_quiet_plies(std::string_view game, std::string_view position, int plies,
                                         std::uint64_t seed) {
    Random random(seed);
    auto board = board_at(game, position);
    while (std::ssize(board->moves()) < plies) {
        EXPECT_TRUE(board->play(random.pick(board->legal_moves())));
        if (!board->forced()) continue;
        // Sometimes a longer way back, in case a king is cornered.
        for (int back = random.below(4) == 0 ? 3 : 1; back > 0; --back) board->undo();
    }
    return board;
}

struct KingEnding {
    std::string_view game;
    std::string_view position;
    int limit;
};

constexpr std::array uneven_endings{KingEnding{"english", "B:WK29:BK1,K2,K3", 80},
                                    KingEnding{"international", "W:WK47,K48,K49,K50:BK2,K3", 50},
                                    KingEnding{"russian", "W:WKc1,Ke1,Kg1:BKd8,Kb8", 30},
                                    KingEnding{"turkish", "W:WKa1,Kb1,Kc1:BKg8,Kh8", 50}};

TEST(DrawCounters, TwoPliesFromTheirLimitDraughtsAreDrawnUnlessAPieceFalls) {
    for (const auto& [game, position, limit] : uneven_endings) {
        if (!find_game(game)) continue;
        int draws = 0;
        for (std::uint64_t seed = 1; seed <= 16; ++seed) {
            const auto late = after_quiet_plies(game, position, limit - 2, seed);
            Engine engine = engine_of(game);
            EXPECT_NE(score_of(engine, *board_at(game, late->position_text(Notation::plain)), 7), draw_score);
            const Variation& best = engine.search(*late, {.depth = 6}).variations[0];
            ASSERT_TRUE(late->play(best.moves[0]));
            EXPECT_TRUE(best.score == draw_score || late->forced()) << game << seed;
            draws += best.score == draw_score ? 1 : 0;
        }
        EXPECT_GT(draws, 0) << game;
    }
}

TEST(PastADrawLimit, ItScoresAsIfTheCountBeganAgain) {
    for (const auto& [game, position, limit] : uneven_endings) {
        if (!find_game(game)) continue;
        for (const int plies : {limit, limit + 1, limit + 9}) {
            const auto late = after_quiet_plies(game, position, plies, 1);
            ASSERT_EQ(late->verdict().outcome, Outcome::draw);
            Engine first = engine_of(game);
            Engine second = engine_of(game);
            // The ending's other counts run on, which the text of a position leaves out.
            for (Engine* engine : {&first, &second})
                engine->set_parameters(without_fading(engine->parameters()));
            EXPECT_EQ(score_of(first, *late, 6),
                      score_of(second, *board_at(game, late->position_text(Notation::plain)), 6));
        }
    }
}

TEST(DrawCounters, ALeadFadesAsTheLimitNears) {
    NIHILO_NEEDS_GAME("chess");
    Score before = infinite_score;
    for (const std::string clock : {"0", "40", "80"}) {
        Engine engine = engine_of("chess");
        const Score score =
            score_of(engine, *board_at("chess", "6k1/8/8/8/8/8/8/RN2K3 w - - " + clock + " 90"), 2);
        EXPECT_LT(score, before) << clock;
        EXPECT_GT(score, Score(300)) << clock;
        before = score;
    }
}

TEST(PastADrawLimit, ChessStillMates) {
    NIHILO_NEEDS_GAME("chess");
    Engine engine = engine_of("chess");
    EXPECT_EQ(score_of(engine, *board_at("chess", "7k/8/8/4K3/8/8/8/R7 w - - 120 80"), 20), win_in(Ply(5)));
}

TEST(PastADrawLimit, ItHangsNothingOnTheWayThereOrAfterwards) {
    NIHILO_NEEDS_GAME("turkish");
    Engine engine = engine_of("turkish");
    for (const std::string_view position : {"W:WKa1,Kb1:BKg8,Kh8", "W:WKa1:BKh8"}) {
        for (int plies = 47; plies <= 52; ++plies) {
            for (std::uint64_t seed = 1; seed <= 12; ++seed) {
                const auto board = after_quiet_plies("turkish", position, plies, seed);
                engine.clear();
                ASSERT_TRUE(board->play(engine.search(*board, {.depth = 6}).best_move()));
                const auto fresh = board_at("turkish", board->position_text(Notation::plain));
                EXPECT_LT(score_of(engine, *fresh, 2), Score(300)) << position << ' ' << plies << ' ' << seed;
            }
        }
    }
}

}  // namespace
}  // namespace nihilo
