#include "train/quantise.h"

#include "nnue/evaluator.h"
#include "train/exact_logit.h"
#include "train/fixtures.h"

namespace nihilo {
namespace {

/// The mean distance of the runtime's score from the model's, and the mean size of the score.
std::pair<double, double> runtime_error_and_size(const Model& model, const Network& network) {
    Evaluator evaluator(network, model.map, fastest_kernels(network.architecture.width));
    double error = 0;
    double size = 0;
    constexpr int count = 200;
    for (const Snapshot& position : random_snapshots(*model.rules, count)) {
        const double score = exact_logit(model, position) * model.quantisation.score_scale;
        error += std::abs(evaluator.evaluate(position).value - score) / count;
        size += std::abs(score) / count;
    }
    return {error, size};
}

class Quantising : public ShapeTest {};

TEST_P(Quantising, KeepsTheScoreClose) {
    const Model model = varied_model(rules(), GetParam().architecture);
    const Network network = quantise(model);
    EXPECT_FALSE(check_weights(network));
    const auto [error, size] = runtime_error_and_size(model, network);
    EXPECT_GT(size, 40);
    EXPECT_LT(error, 12);
}

TEST_P(Quantising, UndoesReadingANetwork) {
    const Network network = quantise(varied_model(rules(), GetParam().architecture));
    const Model model = dequantise(rules(), network);
    EXPECT_TRUE(quantise(model) == network);
    EXPECT_LT(runtime_error_and_size(model, network).first, 1.5);
}

INSTANTIATE_TEST_SUITE_P(EveryHead, Quantising, testing::ValuesIn(every_head()));

TEST(ReadingANetwork, KeepsTheScoresOfAnotherToolsScales) {
    const Rules& chess = game_named("chess");
    Network network = random_network("chess", shaped("psq-32"), 768, Random(1));
    network.quantisation = {.activation_one = 181, .weight_one = 32, .score_scale = 400};
    const auto [error, size] = runtime_error_and_size(dequantise(chess, network), network);
    EXPECT_GT(size, 10);
    EXPECT_LT(error, 1);
}

TEST(ReadingANetwork, RefusesAnotherGames) {
    const Network network = blank_network("english", shaped("psq-16"), 128);
    EXPECT_EQ(input_error([&] { dequantise(game_named("chess"), network); }),
              "the network is for english, not chess");
}

}  // namespace
}  // namespace nihilo
