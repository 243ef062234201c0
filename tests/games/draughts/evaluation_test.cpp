// What the search and the networks see of draughts: features, evaluations and scores by rule.
#include <gmock/gmock.h>

#include <algorithm>
#include <deque>

#include "games/draughts/support.h"
#include "nnue/evaluator.h"
#include "support/sanitized.h"

namespace nihilo::draughts {
namespace {

/// The board turned half round, with the colours and the mover swapped.
std::unique_ptr<Board> opposite_of(const Board& board) {
    std::string text = board.position_text(Notation::protocol);
    std::reverse(text.begin() + 1, text.end());
    for (char& letter : text) letter = "bwBWe"[std::string_view("wbWBe").find(letter)];
    return std::move(*board.rules().parse(text, Notation::protocol));
}

int classical_of(const Board& board) {
    return game_of(board).classical(line_of(board).back()).value;
}

bool is_threatened(const Board& board) {
    return game_of(board).threatened(line_of(board).back());
}

using DraughtsEvaluation = DraughtsTest;

TEST_F(DraughtsEvaluation, TheOppositePositionLooksTheSameToItsMover) {
    for (const std::string_view game : variant_names) {
        const auto map =
            game_named(game).feature_map({game == "turkish" ? FeatureFamily::psqhm : FeatureFamily::psq});
        for_random_boards(game_named(game), 1000, [&](const Board& board) {
            const auto opposite = opposite_of(board);
            ASSERT_EQ(classical_of(board), classical_of(*opposite)) << board.position_text(Notation::plain);
            ASSERT_EQ(inputs_of(board, *map, Side::first), inputs_of(*opposite, *map, Side::second));
            ASSERT_TRUE(is_evaluation(Score(classical_of(board))));
        });
        EXPECT_EQ(classical_of(*board_at(game, "")), 0);
    }
}

TEST_F(DraughtsEvaluation, WhitesAntisymmetricScoreForTheOppositePositionIsExactlyTheNegative) {
    constexpr int positions = sanitized ? 4000 : 100'000;
    for (const std::string_view game : variant_names) {
        const FeatureMap map = *game_named(game).feature_map({});
        const auto network_of = [&](const char* architecture) {
            return random_network(game_named(game).info().label(), *parse_architecture(architecture),
                                  map.inputs(), Random(1));
        };
        const std::array networks{network_of("psq-32-out4-anti"), network_of("psq-32-anti-stm"),
                                  network_of("psq-32-8-anti")};
        std::deque<Evaluator> evaluators;
        for (const Network& network : networks) evaluators.emplace_back(network, map, fastest_kernels(32));
        int faults = 0;
        int unequal = 0;
        for_random_boards(game_named(game), positions, [&](const Board& board) {
            const Snapshot position = board.snapshot();
            const Snapshot opposite = opposite_of(board)->snapshot();
            Snapshot other_to_move = position;
            other_to_move.mover = opponent(position.mover);
            for (std::size_t i = 0; i < networks.size(); ++i) {
                const auto for_first = [&](const Snapshot& any) {
                    return evaluators[i].evaluate(any).value * (any.mover == Side::first ? 1 : -1);
                };
                const int score = for_first(position);
                faults += score != -for_first(opposite) ? 1 : 0;
                // Only the stm input lets it see whose move it is.
                faults += !networks[i].architecture.mover_input && score != for_first(other_to_move) ? 1 : 0;
                unequal += score != 0 ? 1 : 0;
            }
        });
        EXPECT_EQ(faults, 0) << game;
        EXPECT_GT(unequal, 3 * positions / 2) << game;
    }
}

TEST_F(DraughtsEvaluation, AManIsWorthAboutAHundredAndARunawayMore) {
    EXPECT_NEAR(classical_of(*board_at("international", "W:W31-50:B2-20")), 100, 25);
    EXPECT_GT(classical_of(*board_at("international", "W:W11,45,50:B15,20,25")),
              classical_of(*board_at("international", "W:W11,45,50:B1,20,25")) + 50);
}

TEST_F(DraughtsEvaluation, FeatureSetsHaveFourPlanesOrAreRefused) {
    EXPECT_EQ(game_named("english").feature_map({})->inputs(), 128);
    EXPECT_EQ(game_named("international").feature_map({})->inputs(), 200);
    EXPECT_EQ(game_named("international").feature_map({})->max_pieces, 40);
    EXPECT_EQ(game_named("turkish").feature_map({})->inputs(), 256);
    EXPECT_THAT(game_named("russian").feature_map({FeatureFamily::psqhm}).error().message,
                testing::EndsWith("light ones; use psq"));
    EXPECT_THAT(game_named("turkish").feature_map({FeatureFamily::halfkp}).error().message,
                testing::EndsWith("use psq or psqhm"));
    EXPECT_FALSE(game_named("turkish").feature_map({FeatureFamily::psqhm, 4}));
}

TEST_F(DraughtsEvaluation, TurkishMirrorImagesShareTheirMirroredInputs) {
    const auto left = board_at("turkish", "W:Wa2,b3,Kg4:Bc6,f7,Kh8");
    const auto right = board_at("turkish", "W:Wh2,g3,Kb4:Bf6,c7,Ka8");
    const auto plain = game_named("turkish").feature_map({});
    const auto mirrored = game_named("turkish").feature_map({FeatureFamily::psqhm});
    for (const Side side : both_sides) {
        EXPECT_EQ(inputs_of(*left, *mirrored, side), inputs_of(*right, *mirrored, side));
        EXPECT_NE(inputs_of(*left, *plain, side), inputs_of(*right, *plain, side));
    }
}

TEST_F(DraughtsEvaluation, OneRepetitionDrawsOnlyInsideTheSearch) {
    const auto board = board_at("english", "B:WK32:BK1", "1-6 32-27 6-1 27-32");
    EXPECT_EQ(ruled_score(*board, 4), 0);
    EXPECT_EQ(ruled_score(*board, 3), no_score.value);
    play_moves(*board, "1-6 32-27 6-1 27-32");
    EXPECT_EQ(ruled_score(*board, 1), 0);
}

TEST_F(DraughtsEvaluation, ACounterDrawsInTheSearchUnlessTheMoverIsStuck) {
    EXPECT_EQ(ruled_score(*board_at("international", "B:W36:B27,K26:H48", "26-3"), 1), no_score.value);
    EXPECT_EQ(ruled_score(*board_at("international", "B:W36:B27,K26:H49", "26-3"), 1), 0);
    EXPECT_EQ(ruled_score(*board_at("international", "B:W36:B27,K26:H49", "26-31"), 3),
              loss_in(Ply(3)).value);
}

TEST_F(DraughtsEvaluation, AThreatIsACaptureAfterAPass) {
    for (const std::string_view game : variant_names) {
        for_random_boards(game_named(game), 300, [&](const Board& board) {
            std::string passed = board.position_text(Notation::plain);
            passed[0] = passed[0] == 'W' ? 'B' : 'W';
            ASSERT_EQ(is_threatened(board), board_at(game, passed)->forced()) << passed;
        });
    }
}

TEST_F(DraughtsEvaluation, HalfTheRandomStartsLackOneManEach) {
    Random random(2);
    int reduced = 0;
    for (int i = 0; i < 200; ++i) {
        const std::string text =
            game_named("english").random_start(random)->position_text(Notation::protocol);
        const auto men = std::count(text.begin(), text.end(), 'w');
        ASSERT_EQ(men, std::count(text.begin(), text.end(), 'b'));
        ASSERT_GE(men, 11);
        reduced += men == 11 ? 1 : 0;
    }
    EXPECT_NEAR(reduced, 100, 25);
}

}  // namespace
}  // namespace nihilo::draughts
