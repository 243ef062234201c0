#include "search/score_scale.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "games/calibration.h"
#include "games/definitions/defined_games.h"
#include "nnue/evaluator.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

Network network_for(const Rules& rules) {
    const Architecture architecture = *parse_architecture("psq-32");
    return blank_network(rules.info().label(), architecture,
                         rules.feature_map(architecture.features)->inputs());
}

TEST(ScoreScale, AHandWrittenEvaluationIsShownAsItIs) {
    for (const Rules* rules : all_games())
        EXPECT_EQ(ScoreScale(*rules, {}).displayed(Score(-137)), Score(-137)) << rules->info().name;
}

TEST(ScoreScale, ANetworkThatIgnoresMaterialIsShownAsItIs) {
    for (const Rules* rules : all_games()) {
        if (!rules->feature_map({})) continue;
        const ScoreScale scale(*rules, *evaluation_by(network_for(*rules), *rules));
        EXPECT_EQ(scale.displayed(Score(55)), Score(55)) << rules->info().name;
    }
}

TEST(ScoreScale, APawnIsMeasuredInCrazyhouse) {
    NIHILO_NEEDS_GAME("crazyhouse");
    const Rules& rules = **find_game("crazyhouse");
    const FeatureMap map = *rules.feature_map({});
    const Snapshot start = rules.start()->snapshot();
    const Snapshot ahead =
        (*rules.parse("rnbqkbnr/ppp1pppp/8/8/8/8/PPPPPPPP/RNBQKBNR[P] w KQkq - 0 1", Notation::plain))
            ->snapshot();

    // One unit sees a pawn in its own side's hand, and the network sees nothing else.
    Network network = network_for(rules);
    const std::size_t width = network.feature_biases.size();
    for (const PieceSquare in_hand : ahead.piece_squares) {
        if (std::ranges::count(start.piece_squares, in_hand) > 0) continue;
        const int input = map.input(map.perspective(Side::first, ahead.king_squares[0]), in_hand);
        network.feature_weights[input * width] =
            static_cast<std::int16_t>(network.quantisation.activation_one);
    }
    auto& weights = std::get<ScreluHead>(network.head).weights;
    weights[0] = 127;
    weights[width] = -127;
    const Evaluation evaluation = *evaluation_by(network, rules);
    const Score raw = Evaluator(*evaluation.network, *evaluation.map, *evaluation.kernels).evaluate(ahead);
    ASSERT_GT(raw, Score(500));
    EXPECT_NEAR(ScoreScale(rules, evaluation).displayed(raw).value, 225, 75);
}

TEST(ScoreScale, MeasuringEndsInAGameWhoseCapturesDoNot) {
    NIHILO_NEEDS_GAME("crazyhouse");
    const Result<OwnedRules> rules = compile_game(R"(
        [crowded:coregal]
        maxFile = j
        maxRank = 5
        startFen = rbqn1k1q1r/pppppppppp/9*/PPPPPPPPPP/RBQN1K1Q1R[NBnb] w KQkq - 0 1
        castlingKingsideFile = i
        pieceDrops = true
        customPiece1 = q:cQ
        promotionPieceTypes = nbrq
        promotionRegionWhite = *3 *4 *5
        promotionRegionBlack = *3 *2 *1)",
                                                  "", "test.ini");
    ASSERT_TRUE(rules) << rules.error().message;
    EXPECT_EQ(ScoreScale(**rules, *evaluation_by(network_for(**rules), **rules)).pawn(), Score(100));
}

TEST(ScoreScale, ChancesFollowTheSigmoidOfTheNetworksOwnScale) {
    for (const Rules* rules : all_games()) {
        if (!rules->feature_map({})) continue;
        Network network = network_for(*rules);
        network.quantisation.score_scale = 170;
        const ScoreScale scale(*rules, *evaluation_by(network, *rules));
        const int good_players_logit = 170 * 100 / rules->info().calibration->lead_percent;
        Chances before{0, 0, 1000};
        for (Score score = -max_evaluation; score <= max_evaluation; score += Score(7)) {
            const auto sigmoid = [&](int logit) { return 1000 / (1 + std::exp(-1.0 * score.value / logit)); };
            const Chances now = scale.chances(score);
            ASSERT_NEAR(scale.expected_result(score), sigmoid(170), 0.7) << score.value;
            ASSERT_NEAR(now.win + now.draw / 2.0, sigmoid(good_players_logit), 0.7) << score.value;
            ASSERT_EQ(now.win + now.draw + now.loss, 1000);
            ASSERT_TRUE(now.win >= before.win && now.draw >= 0 && now.loss <= before.loss) << score.value;
            ASSERT_EQ(scale.chances(-score), (Chances{now.loss, now.draw, now.win}));
            before = now;
        }
        EXPECT_EQ(scale.chances(draw_score).draw, 10 * rules->info().calibration->draw_percent);
    }
}

TEST(ScoreScale, AWinIsCertainAndKeepsItsScore) {
    const ScoreScale scale(*all_games().front(), {});
    for (const Score win : {win_in(Ply(5)), presumed_win}) {
        EXPECT_EQ(scale.displayed(-win), -win);
        EXPECT_EQ(scale.chances(win), (Chances{1000, 0, 0}));
        EXPECT_EQ(scale.expected_result(-win), 0);
    }
}

}  // namespace
}  // namespace nihilo
