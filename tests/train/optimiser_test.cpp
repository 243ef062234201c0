#include "train/optimiser.h"

#include "support/needs_game.h"
#include "train/checkpoint.h"
#include "train/fixtures.h"

namespace nihilo {
namespace {

TEST(Optimiser, IsAdamWOnTouchedRowsAndLeavesTheRest) {
    const Rules& chess = game_named("chess");
    Model model = varied_model(chess, "halfkav2hm4-16");
    const Model before = model;
    SampleBlock block;
    block.add(chess.start()->snapshot(), 1, Outcome::draw);
    const std::array samples{block[0]};
    std::vector<Backprop> passes;
    passes.emplace_back(model, 1);

    const TrainSettings settings{.square_share = 1, .line_share = 0, .piece_share = 0, .weight_decay = 0.5};
    constexpr double rate = 0.01;
    const float* biases = model.features.row(model.bias_row());
    std::vector<double> weights(biases, biases + 16);
    std::vector<double> means(16);
    std::vector<double> variances(16);
    for (int step = 1; step <= 5; ++step) {
        passes[0].differentiate(samples, {});
        Optimiser(model, passes, 0, settings).step(rate);
        for (int unit = 0; unit < 16; ++unit) {
            const double gradient = passes[0].feature_gradient(model.bias_row())[unit];
            means[unit] = 0.9 * means[unit] + 0.1 * gradient;
            variances[unit] = 0.999 * variances[unit] + 0.001 * gradient * gradient;
            const double mean = means[unit] / (1 - std::pow(0.9, step));
            const double deviation = std::sqrt(variances[unit] / (1 - std::pow(0.999, step)));
            weights[unit] -= rate * (0.5 * weights[unit] + mean / (deviation + 1e-9));
            EXPECT_NEAR(biases[unit], weights[unit], 1e-4);
        }
    }

    int changed_rows = 0;
    for (int row = 0; row < model.features.rows; ++row) {
        const float* old = before.features.row(row);
        changed_rows += std::equal(old, old + 16, model.features.row(row)) ? 0 : 1;
    }
    EXPECT_EQ(changed_rows, 32 + 32 + 1) << "both perspectives' pieces, their shared rows, and the biases";
}

TEST(Optimiser, BucketDecayShrinksOnlyTheBucketsOwnRows) {
    const Rules& chess = game_named("chess");
    SampleBlock block;
    block.add(chess.start()->snapshot(), 1, Outcome::draw);
    const auto stepped = [&](const char* architecture, double bucket_decay) {
        Model model = varied_model(chess, architecture);
        std::vector<Backprop> passes;
        passes.emplace_back(model, 1);
        passes[0].differentiate(std::array{block[0]}, {});
        Optimiser(model, passes, 0, {.weight_decay = 0, .bucket_decay = bucket_decay}).step(0.01);
        return model;
    };
    EXPECT_TRUE(save_checkpoint(stepped("psqhm-16", 10)) == save_checkpoint(stepped("psqhm-16", 0)));

    const Model before = varied_model(chess, "halfkav2hm4-16");
    const Model plain = stepped("halfkav2hm4-16", 0);
    const Model decayed = stepped("halfkav2hm4-16", 10);
    int shrunk_rows = 0;
    for (int row = 0; row < before.features.rows; ++row) {
        const float* usual = plain.features.row(row);
        if (std::equal(usual, usual + 16, decayed.features.row(row))) continue;
        ++shrunk_rows;
        EXPECT_LT(row, before.map.inputs());
        EXPECT_NEAR(decayed.features.row(row)[0], usual[0] - 0.1 * before.features.row(row)[0], 1e-6);
    }
    EXPECT_EQ(shrunk_rows, 32);
}

TEST(Optimiser, OffBoardShareScalesTheStepsOfHandsAndAttacksAlone) {
    NIHILO_NEEDS_GAME("shogi");
    SampleBlock block;
    block.add(board_at("shogi", "4k4/9/4P4/9/9/9/9/9/K8 b G 1")->snapshot(), 1, Outcome::draw, true);
    for (const char* architecture : {"psqhm-16-attacks", "psqhm2-16-attacks"}) {
        const Model before = varied_model(game_named("shogi"), architecture);
        const auto stepped = [&](double share) {
            Model model = before;
            std::vector<Backprop> passes;
            passes.emplace_back(model, 1);
            passes[0].differentiate(std::array{block[0]}, {});
            Optimiser(model, passes, 0, {.weight_decay = 0, .off_board_share = share}).step(0.01);
            return model;
        };
        const Model whole = stepped(1);
        const Model quarter = stepped(0.25);
        int slowed_rows = 0;
        for (int row = 0; row < before.features.rows; ++row) {
            const float* usual = whole.features.row(row);
            if (std::equal(usual, usual + 16, quarter.features.row(row))) continue;
            ++slowed_rows;
            const float* old = before.features.row(row);
            for (int unit = 0; unit < 16; ++unit)
                EXPECT_NEAR(quarter.features.row(row)[unit] - old[unit], (usual[unit] - old[unit]) / 4, 1e-6);
        }
        EXPECT_EQ(slowed_rows, 2 + 2) << "the gold in hand from both perspectives, and White's two facts";
    }
}

TEST(Optimiser, CommonStepsReachThePiecesOtherSquaresByTheirShares) {
    const Rules& chess = game_named("chess");
    Model model = varied_model(chess, "psq-16");
    const Model before = model;
    SampleBlock block;
    block.add(board_at("chess", "4k3/8/8/8/8/8/8/1N2K3 w - -")->snapshot(), 1, Outcome::draw);
    const std::array samples{block[0]};
    std::vector<Backprop> passes;
    passes.emplace_back(model, 1);
    passes[0].differentiate(samples, {});
    Optimiser(model, passes, 0,
              {.square_share = 0.4, .line_share = 0.2, .piece_share = 0.1, .weight_decay = 0})
        .step(0.01);

    // Adam's first step is the whole rate, in any unit that has a gradient.
    const auto moved = [&](int row) {
        float most = 0;
        for (int unit = 0; unit < 16; ++unit) {
            most = std::max(most, std::abs(model.features.row(row)[unit] - before.features.row(row)[unit]));
        }
        return most / 0.01;
    };
    constexpr int knights = 64;
    EXPECT_NEAR(moved(knights + 1), 0.4 + 0.2 + 0.2 + 0.1, 0.01) << "b1, where it stands";
    EXPECT_NEAR(moved(knights + 33), 0.2 + 0.1, 0.01) << "b5";
    EXPECT_NEAR(moved(knights + 6), 0.2 + 0.1, 0.01) << "g1";
    EXPECT_NEAR(moved(knights + 36), 0.1, 0.01) << "e5";
    EXPECT_EQ(moved(2 * 64 + 1), 0) << "a bishop on b1";
}

TEST(Optimiser, StepsAlikeWhenMoreThreadsThanPlanesShareTheColumns) {
    const Rules& chess = game_named("chess");
    SampleBlock block;
    block.add(chess.start()->snapshot(), 1, Outcome::draw);
    block.add(board_at("chess", "4k3/8/8/8/8/8/8/1N2K3 w - -")->snapshot(), 0, Outcome::draw);
    const TrainSettings settings;
    const auto stepped_by = [&](int threads) {
        Model model = varied_model(chess, "halfkav2hm2-64");
        std::vector<Backprop> passes;
        std::vector<Optimiser> optimisers;
        passes.reserve(threads);
        optimisers.reserve(threads);
        for (int thread = 0; thread < threads; ++thread) passes.emplace_back(model, 1);
        for (int thread = 0; thread < threads; ++thread)
            optimisers.emplace_back(model, passes, thread, settings);
        for (const int sample : {0, 1, 1, 0}) {  // So that rows differ in their ages.
            passes[0].differentiate(std::array{block[sample]}, {});
            for (Optimiser& optimiser : optimisers) optimiser.step(0.01);
        }
        return save_checkpoint(model);
    };
    EXPECT_TRUE(stepped_by(29) == stepped_by(1));
}

}  // namespace
}  // namespace nihilo
