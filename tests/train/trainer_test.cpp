#include "nnue/evaluator.h"
#include "support/sanitized.h"
#include "train/fixtures.h"

namespace nihilo {
namespace {

Trainer chess_trainer(std::string_view architecture = "psq-16") {
    return {game_named("chess"), shaped(architecture), Random(1)};
}

class Learning : public testing::TestWithParam<std::string> {};

TEST_P(Learning, FindsWhatPiecesAreWorthInGamesThatItHasNotSeen) {
    if (sanitized && GetParam().starts_with("psq-256")) GTEST_SKIP() << "the narrow heads run the same code";
    static const std::vector<GameRecord> games = random_games(300, 100);
    const DataSet set(games);
    TrainSettings settings = plain_settings();
    settings.validation_share = 0.1;
    settings.rate = 0.004;
    Trainer trainer = chess_trainer(GetParam());
    const double before = trainer.validation_loss(set.data, settings, 2000);
    trainer.fit(set.data, 60'000, settings, {}, Random(2));
    EXPECT_LT(trainer.validation_loss(set.data, settings, 2000), before / 4);

    const Network network = trainer.network();
    const FeatureMap map = require(game_named("chess").feature_map(network.architecture.features));
    Evaluator evaluator(network, map, fastest_kernels(network.architecture.width));
    const Snapshot ahead =
        board_at("chess", "r2qk2r/pp3ppp/2n2n2/8/3PP3/2N2N2/PPP2PPP/R1BQKB1R w - - 0 1")->snapshot();
    EXPECT_GT(evaluator.evaluate(ahead).value, 200);
}

INSTANTIATE_TEST_SUITE_P(EveryHead, Learning,
                         testing::Values("psq-32", "halfkav2hm2-32-out2", "psq-32-anti-stm", "psq-32-16-8",
                                         "psq-32-16-anti", "psq-256-32-32"));

class Training : public testing::Test {
protected:
    DataSet set{random_games(20, 50)};
    TrainSettings settings = plain_settings();
};

TEST_F(Training, GivesTheSameBitsEachTime) {
    settings.threads = 3;
    const auto trained = [&](std::uint64_t seed) {
        Trainer trainer = chess_trainer("halfkav2hm2-16-8");
        trainer.fit(set.data, 3000, settings, {}, Random(seed));
        return trainer.save();
    };
    EXPECT_TRUE(trained(1) == trained(1));
    EXPECT_FALSE(trained(1) == trained(2));
}

TEST_F(Training, ReachesTheAttackInputs) {
    Trainer trainer = chess_trainer("psq-16");
    trainer.fit(set.data, 500, settings, {}, Random(1));  // The samples that this keeps have no facts.
    trainer.grow(shaped("psq-16-attacks"), Random(2));
    const auto learned = [&] {
        const Network network = trainer.network();
        return std::ranges::count_if(std::span(network.feature_weights).subspan(768 * 16),
                                     [](int weight) { return weight != 0; });
    };
    EXPECT_EQ(learned(), 0);
    trainer.fit(set.data, 3000, settings, {}, Random(1));
    EXPECT_GT(learned(), 500);
}

TEST_F(Training, ComesToNearlyTheSameOnMoreThreads) {
    const auto loss_on = [&](int threads) {
        settings.threads = threads;
        return chess_trainer().fit(set.data, 3000, settings, {}, Random(1)).loss;
    };
    EXPECT_NEAR(loss_on(3) / loss_on(1), 1, 0.02);
}

TEST_F(Training, ResumesARampWithTheWeightsOfAnUnbrokenRun) {
    settings.target = TargetKind::blend;
    settings.final_outcome_weight = 1;
    settings.threads = 2;
    const auto run_epochs = [&](Trainer& trainer, int first, int end) {
        for (int epoch = first; epoch < end; ++epoch) {
            trainer.fit(set.data, 1000, settings, {epoch / 4.0, (epoch + 1) / 4.0}, Random(epoch));
        }
    };
    Trainer unbroken = chess_trainer("halfkav2hm2-16-out2");
    run_epochs(unbroken, 0, 2);
    Trainer resumed = Trainer::restore(game_named("chess"), unbroken.save());
    run_epochs(unbroken, 2, 4);
    run_epochs(resumed, 2, 4);
    EXPECT_TRUE(resumed.save() == unbroken.save());
}

TEST_F(Training, FollowsOneScheduleHoweverItIsSplitOverCalls) {
    const DataSet one_position(random_games(1, 1));  // So that every batch is the same.
    settings.target = TargetKind::blend;
    settings.final_outcome_weight = 1;
    const auto trained_over = [&](const std::vector<Stretch>& stretches) {
        Trainer trainer = chess_trainer();
        for (const Stretch stretch : stretches) {
            trainer.fit(one_position.data, 1024 / stretches.size(), settings, stretch, Random(1));
        }
        return trainer.save();
    };
    EXPECT_TRUE(trained_over({{0, 0.5}, {0.5, 1}}) == trained_over({{0, 1}}));
    EXPECT_FALSE(trained_over({{0, 1}, {0, 1}}) == trained_over({{0, 1}}));
}

TEST_F(Training, WorksOnFivePositionsWithALargeBatch) {
    auto games = random_games(1, 5);
    games[0].outcome = Outcome::first_wins;  // A new network already predicts a draw.
    const DataSet five(games);
    settings.batch = 1024;
    settings.threads = 8;
    settings.target = TargetKind::outcome;
    settings.rate = 0.0002;
    Trainer trainer = chess_trainer();
    const FitReport first = trainer.fit(five.data, 5, settings, {}, Random(1));
    EXPECT_EQ(first.samples, 5U);
    EXPECT_LT(trainer.fit(five.data, 5, settings, {}, Random(1)).loss, first.loss);
    EXPECT_TRUE(std::isnan(trainer.validation_loss(five.data, settings, 100)));
}

TEST_F(Training, ClipsWeightsSoThatNothingOverflows) {
    settings.rate = 1;
    settings.weight_decay = 0;
    settings.loss = Loss::cross_entropy;
    Trainer trainer = chess_trainer("halfkav2hm2-16");
    trainer.fit(set.data, 5000, settings, {}, Random(1));
    const Network network = trainer.network();
    EXPECT_FALSE(check_weights(network));
    const auto [lowest, highest] = std::ranges::minmax(network.feature_weights);
    EXPECT_EQ(std::max<int>(-lowest, highest), 780);
}

TEST_F(Training, ReportsProgressAndStopsAllThreadsIfThatThrows) {
    settings.threads = 2;
    std::vector<std::uint64_t> reports;
    Trainer trainer = chess_trainer();
    trainer.fit(set.data, 300, settings, {}, Random(1), [&](std::uint64_t done) { reports.push_back(done); });
    EXPECT_THAT(reports, testing::ElementsAre(128, 256, 300));
    EXPECT_THROW(
        trainer.fit(set.data, 300, settings, {}, Random(1), [](std::uint64_t) { throw Interrupted(); }),
        Interrupted);
}

TEST_F(Training, NamesASettingOutOfRange) {
    settings.batch = 0;
    EXPECT_THAT(input_error([&] { chess_trainer().fit(set.data, 10, settings, {}, Random(1)); }),
                testing::StartsWith("the training setting batch is 0"));
}

TEST(SavedState, IsRefusedWithTheCauseWhenDamaged) {
    const Bytes good = chess_trainer().save();
    const auto refusal_of = [](ByteSpan bytes) {
        return input_error([&] { Trainer::restore(game_named("chess"), bytes); });
    };
    const auto flipped = [&](std::size_t offset) {
        Bytes bytes = good;
        bytes[offset] ^= 2;
        return bytes;
    };
    using testing::HasSubstr;
    EXPECT_THAT(refusal_of({}), HasSubstr("is empty"));
    EXPECT_THAT(refusal_of(flipped(0)), HasSubstr("does not begin with"));
    EXPECT_THAT(refusal_of(flipped(8)), HasSubstr("format version 3"));
    EXPECT_THAT(refusal_of(flipped(good.size() / 2)), HasSubstr("checksum"));
    for (const std::size_t size : {std::size_t{9}, good.size() - 1}) {
        EXPECT_THAT(refusal_of(ByteSpan(good).first(size)), HasSubstr("cut short"));
    }

    Bytes hollow(good.begin(), good.begin() + 12);
    ByteWriter writer(hollow);
    for (const char* text : {"chess", "halfkp-2048", ""}) writer.put_text(text);
    writer.put<std::uint32_t>(checksum(hollow));
    EXPECT_THAT(refusal_of(hollow), HasSubstr("too small for its architecture"));
}

}  // namespace
}  // namespace nihilo
