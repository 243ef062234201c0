#include "search/score_scale.h"

#include <gtest/gtest.h>

#include <cmath>

#include "games/calibration.h"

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
