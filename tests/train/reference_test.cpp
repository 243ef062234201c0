// The fast trainer against its oracle, the reference trainer. They share no arithmetic.
#define NIHILO_REFERENCE_IN_TEST
#include "../../examples/reference_trainer.cpp"  // NOLINT(bugprone-suspicious-include)
#include "nnue/evaluator.h"
#include "train/backprop.h"
#include "train/checkpoint.h"
#include "train/fixtures.h"
#include "train/quantise.h"
#include "train/survey.h"

namespace nihilo {
namespace {

reference::Weights as_reference(const Model& model) {
    reference::Weights weights(model.map.inputs(), model.architecture.width);
    const Layer& head = model.layers[0];
    for (int unit = 0; unit < weights.width; ++unit) {
        for (int input = 0; input < weights.inputs; ++input)
            weights.feature(input, unit) = model.features.row(input)[unit];
        weights.feature_bias(unit) = model.features.row(model.bias_row())[unit];
        for (const int side : {0, 1})
            weights.output(side, unit) = head.weights.row(0)[head.column(side * weights.width + unit)];
    }
    weights.output_bias() = head.biases.row(0)[0];
    return weights;
}

/// How far apart two lists are from `first` up to `end`, as a share of the size of `exact`.
double distance_from(const std::vector<float>& exact, const std::vector<float>& other, int first, int end) {
    double difference = 0;
    double size = 0;
    for (int i = first; i < end; ++i) {
        difference += std::abs(exact[i] - other[i]);
        size += std::abs(exact[i]);
    }
    return difference / size;
}

class Oracle : public testing::TestWithParam<Shape> {
protected:
    void SetUp() override {
        if (!find_game(GetParam().game)) GTEST_SKIP() << "this build lacks " << GetParam().game;
        const Rules& rules = game_named(GetParam().game);
        GamesWriter writer(folder_ / "data.games", rules, Origin::zero);
        Random random(1);
        for (int game = 0; game < 4; ++game) {
            const auto board = rules.start();
            GameRecord record{.start = board->pack(), .outcome = static_cast<Outcome>(game % 3)};
            while (record.moves.size() < 30 && !board->verdict().over()) {
                record.scores.push_back(static_cast<std::int16_t>(random.between(-500, 500)));
                record.moves.push_back(random.pick(board->legal_moves()));
                ASSERT_TRUE(board->play(record.moves.back()));
            }
            writer.add(record);
        }
        writer.finish();
        file_ = open_games(folder_ / "data.games");
        data_ = {{file_.get()}};
        network_ = quantise(varied_model(rules, GetParam().architecture));
        examples_ = reference::read_examples(*file_, model().map);
        ASSERT_GT(examples_.size(), 30U);
        settings_.batch = static_cast<int>(examples_.size());
    }

    /// Its weights are whole steps of the quantised network, so the fast forward pass has nothing to round.
    Model model() const { return dequantise(file_->rules(), network_); }

    ScratchFolder folder_;
    std::unique_ptr<DataFile> file_;
    std::vector<WeightedData> data_;
    Network network_;
    std::vector<reference::Example> examples_;
    TrainSettings settings_{.rate = 0.001,
                            .schedule = RateSchedule::constant,
                            .square_share = 1,
                            .line_share = 0,
                            .piece_share = 0,
                            .weight_decay = 0,
                            .target = TargetKind::score,
                            .validation_share = 0};
};

TEST_P(Oracle, AgreesOnThePositionsTheLossAndEveryGradient) {
    const Model fast = model();
    ASSERT_EQ(survey_data(data_, settings_)[Use::trained], examples_.size());
    SamplePool::Storage storage;
    SamplePool pool(data_, settings_, {.total = examples_.size()}, storage);
    Backprop pass(fast, settings_.batch);
    const double fast_loss = pass.differentiate(pool.next(), {});

    reference::Weights weights = as_reference(fast);
    reference::Weights exact(weights.inputs, weights.width);
    double loss = 0;
    for (const reference::Example& example : examples_) loss += reference::backward(weights, example, exact);
    EXPECT_NEAR(fast_loss / loss, 1, 0.001);

    Model claimed(*fast.rules, fast.architecture);
    for (int row = 0; row < fast.features.rows; ++row) {
        if (const float* gradient = pass.feature_gradient(row))
            std::copy_n(gradient, weights.width, claimed.features.row(row));
    }
    claimed.layers[0].weights.weights = pass.layer_gradient(0).weights;
    claimed.layers[0].biases.weights = pass.layer_gradient(0).biases;
    const std::vector<float> claims = as_reference(claimed).all;
    const int biases = weights.inputs * weights.width;
    const int head = biases + weights.width;
    const int last = head + 2 * weights.width;
    EXPECT_LT(distance_from(exact.all, claims, 0, biases), 0.02) << "the feature weights";
    EXPECT_LT(distance_from(exact.all, claims, biases, head), 0.02) << "their biases";
    EXPECT_LT(distance_from(exact.all, claims, head, last), 0.005) << "the output weights";
    EXPECT_LT(distance_from(exact.all, claims, last, last + 1), 0.005) << "the output bias";
}

TEST_P(Oracle, FollowsTheSameCurveFromTheSameWeights) {
    // Not whole steps, or the fast forward pass would round every weight's first move away.
    const Model start = varied_model(file_->rules(), GetParam().architecture);
    Trainer trainer = Trainer::restore(file_->rules(), save_checkpoint(start));
    reference::Weights weights = as_reference(start);
    reference::Adam adam(weights);
    std::vector<double> losses;
    for (int step = 0; step < 20; ++step) {
        losses.push_back(adam.step(weights, examples_, 0.001F) / static_cast<double>(examples_.size()));
        const double fast = trainer.fit(data_, examples_.size(), settings_, {}, Random(step)).loss;
        EXPECT_NEAR(fast / losses.back(), 1, 0.03) << "step " << step;
    }
    EXPECT_LT(losses.back(), 0.85 * losses.front()) << "a flat curve would prove nothing";
}

TEST_P(Oracle, QuantisesToTheSameNetwork) {
    const Model fast = varied_model(file_->rules(), GetParam().architecture);
    reference::Weights weights = as_reference(fast);
    const Network plain = reference::quantise(weights, network_.label());
    EXPECT_TRUE(plain.head == network_.head && plain.quantisation == network_.quantisation);
    const auto halves_may_round_apart = [](int one, int other) { return std::abs(one - other) <= 1; };
    EXPECT_TRUE(std::ranges::equal(plain.feature_weights, network_.feature_weights, halves_may_round_apart));
    EXPECT_TRUE(std::ranges::equal(plain.feature_biases, network_.feature_biases, halves_may_round_apart));
}

INSTANTIATE_TEST_SUITE_P(PlainNetworks, Oracle,
                         testing::Values(Shape{"chess", "psq-80"}, Shape{"english", "psq-32"},
                                         Shape{"shogi", "psq-16"}));

TEST(ReferenceTrainer, WritesANetworkThatHasLearnedToCountPieces) {
    const DataSet set(random_games(70, 100));
    const ScratchFolder folder;
    reference::run(set.data[0].file->path(), folder / "net.nnue");
    const Network network = read_network(folder / "net.nnue");
    const FeatureMap map = require(game_named("chess").feature_map({}));
    Evaluator evaluator(network, map, fastest_kernels(network.architecture.width));

    // On other games, its scores have the sign of a clear lead in pieces.
    int leads = 0;
    int right = 0;
    for_random_boards(
        game_named("chess"), 1500,
        [&](const Board& board) {
            const Snapshot position = board.snapshot();
            if (std::abs(piece_lead(position)) < 200) return;
            ++leads;
            right += (evaluator.evaluate(position).value > 0) == (piece_lead(position) > 0) ? 1 : 0;
        },
        99);
    EXPECT_GT(leads, 100);
    EXPECT_GT(right, 0.8 * leads);
    EXPECT_THAT(input_error([&] { reference::run(set.data[0].file->path(), folder / "net.nnue"); }),
                testing::HasSubstr("exists"));
}

}  // namespace
}  // namespace nihilo
