#include "train/smoothing.h"

#include "train/checkpoint.h"
#include "train/fixtures.h"

namespace nihilo {
namespace {

TEST(Smoothing, SpreadsAWeightToTheSquaresAroundAndNoFurther) {
    Model model(game_named("chess"), shaped("psq-16"));
    constexpr int knights = 64;
    const auto weight = [&](int square) -> float& { return model.features.row(knights + square)[3]; };
    weight(27) = 8;  // d4
    weight(63) = 8;  // h8, whose next row is a bishop's on a1.
    Smoother(model, 0, 1).smooth(0.25);

    std::vector<float> expected(model.features.weights.size());
    const auto expect = [&](int square, float value) {
        expected[model.features.start(knights + square) + 3] = value;
    };
    for (const int square : {18, 19, 20, 26, 28, 34, 35, 36, 54, 55, 62}) expect(square, 0.25);
    expect(27, 6);
    expect(63, 7.25);
    EXPECT_TRUE(std::ranges::equal(model.features.weights, expected));
}

TEST(Smoothing, NeverOvershoots) {
    Model model(game_named("chess"), shaped("psq-16"));
    model.features.row(27)[0] = 1;
    Smoother(model, 0, 1).smooth(1000);
    EXPECT_EQ(model.features.row(27)[0], 0.5);
}

using SmoothingShapes = ShapeTest;

TEST_P(SmoothingShapes, KeepsEachUnitsSumAndIsTheSameOnAnyThreads) {
    const Model before = varied_model(rules(), GetParam().architecture);
    const auto smoothed_by = [&](int threads) {
        Model model = before;
        for (int thread = 0; thread < threads; ++thread) Smoother(model, thread, threads).smooth(0.5);
        return model;
    };
    const Model after = smoothed_by(1);
    EXPECT_TRUE(save_checkpoint(smoothed_by(5)) == save_checkpoint(after));

    const auto sum = [](const Model& model, int power) {
        double total = 0;
        for (int row = 0; row < model.features.rows; ++row)
            total += std::pow(model.features.row(row)[1], power);
        return total;
    };
    EXPECT_NEAR(sum(after, 1), sum(before, 1), 1e-3);
    EXPECT_LT(sum(after, 2), 0.8 * sum(before, 2)) << "random weights are rough";
}

INSTANTIATE_TEST_SUITE_P(EveryHead, SmoothingShapes, testing::ValuesIn(every_head()));

TEST(Smoothing, MakesTrainedWeightsSmootherRepeatably) {
    const DataSet set{random_games(20, 50)};
    const Rules& chess = game_named("chess");
    const auto trained = [&](double smoothing) {
        TrainSettings settings = plain_settings();
        settings.smoothing = smoothing;
        settings.threads = 3;
        Trainer trainer(chess, shaped("psq-16"), Random(1));
        trainer.fit(set.data, 10'000, settings, {}, Random(1));
        return trainer.save();
    };
    const auto roughness = [&](const Bytes& state) {
        const Model model = load_checkpoint(chess, state);
        double total = 0;
        for (int row = 0; row < 64 * 12; row += 2)
            total += std::abs(model.features.row(row)[0] - model.features.row(row + 1)[0]);
        return total;
    };
    const Bytes smooth = trained(30);
    EXPECT_LT(roughness(smooth), 0.7 * roughness(trained(0)));
    EXPECT_TRUE(smooth == trained(30));
}

}  // namespace
}  // namespace nihilo
