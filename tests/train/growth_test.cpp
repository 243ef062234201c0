#include "train/growth.h"

#include "train/exact_logit.h"
#include "train/fixtures.h"

namespace nihilo {
namespace {

/// The architecture is a parent and its child, with a space between.
class Growing : public ShapeTest {};

TEST_P(Growing, KeepsTheParentsScores) {
    const std::vector<std::string_view> names = split_words(GetParam().architecture);
    const Model parent = varied_model(rules(), names[0]);
    const Model child = grown_model(parent, shaped(names[1]), Random(2));
    EXPECT_EQ(to_string(child.architecture), names[1]);
    for (const Snapshot& position : random_snapshots(rules(), 200)) {
        ASSERT_NEAR(exact_logit(child, position), exact_logit(parent, position), 1e-4);
    }
}

INSTANTIATE_TEST_SUITE_P(
    EveryWay, Growing,
    testing::Values(
        Shape{"chess", "psq-16 psq-80"}, Shape{"chess", "psqhm-16 halfkav2hm1-16"},
        Shape{"chess", "psqhm-16 halfkav2hm32-32"}, Shape{"chess", "halfkav2hm4-16 halfkav2hm8-16"},
        Shape{"chess", "halfkav2hm16-16 halfkav2hm32-16"}, Shape{"chess", "halfkav2hm32-16 halfkav2hm32-32"},
        Shape{"chess", "psq-16-out2 psq-32-out8"}, Shape{"chess", "psq-16-anti psq-96-anti-stm"},
        Shape{"chess", "psq-32-8-8 psq-80-24-16-out2"},
        Shape{"chess", "psq-64-16-16-pair psq-192-32-48-pair-out2"},
        Shape{"english", "psq-16-anti-stm psq-32-out4-anti-stm"}, Shape{"chess", "psqhm-16 psqhm-32-attacks"},
        Shape{"chess", "psqhm-16-attacks halfkav2hm4-16-attacks"},
        Shape{"shogi", "psqhm-16 psqhm-16-attacks"}, Shape{"shogi", "psqhm-16 psqhm9-16"}));

TEST(Growth, RefusesWhatWouldChangeTheScores) {
    const auto refusal_of = [](std::string_view parent, std::string_view child) {
        return input_error(
            [&] { grown_model(Model(game_named("chess"), shaped(parent)), shaped(child), Random(1)); });
    };
    using testing::HasSubstr;
    EXPECT_EQ(refusal_of("psq-32", "psq-16"),
              "psq-32 cannot grow into psq-16 and keep its scores: it would be narrower");
    EXPECT_THAT(refusal_of("psq-16", "halfkav2hm4-16"), HasSubstr("the new features miss"));
    EXPECT_THAT(refusal_of("psq-16", "halfkp-16"), HasSubstr("the new features miss"));
    EXPECT_THAT(refusal_of("halfkav2hm8-16", "halfkav2hm4-16"), HasSubstr("the new features miss"));
    EXPECT_THAT(refusal_of("psq-16-out2", "psq-16-out3"), HasSubstr("would span two"));
    EXPECT_THAT(refusal_of("psq-16", "psq-16-8"), HasSubstr("another kind"));
    EXPECT_THAT(refusal_of("psq-64-16-16", "psq-64-16-16-pair"), HasSubstr("another kind"));
    EXPECT_THAT(refusal_of("psq-16-16", "psq-16-8"), HasSubstr("would be smaller"));
    EXPECT_THAT(refusal_of("psq-16-anti-stm", "psq-16-anti"), HasSubstr("lose the stm"));
    EXPECT_THAT(refusal_of("psq-16-attacks", "psq-32"), HasSubstr("lose the attack inputs"));
}

TEST(Growth, MakesUnitsThatGoOnToLearn) {
    const DataSet set(random_games(10, 60));
    Trainer trainer(game_named("chess"), shaped("psqhm-16"), Random(1));
    trainer.fit(set.data, 1000, plain_settings(), {}, Random(2));
    trainer.grow(shaped("halfkav2hm2-32"), Random(3));
    const auto idle_new_units = [&] {
        const Network network = trainer.network();
        return std::count(&std::get<ScreluHead>(network.head).weights[16],
                          &std::get<ScreluHead>(network.head).weights[32], 0);
    };
    EXPECT_EQ(idle_new_units(), 16);
    trainer.fit(set.data, 10'000, plain_settings(), {}, Random(4));
    EXPECT_LT(idle_new_units(), 12);
}

}  // namespace
}  // namespace nihilo
