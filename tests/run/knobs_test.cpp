#include <gmock/gmock.h>

#include <set>

#include "run/stage.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Recipe recipe_with(const std::vector<std::string>& overrides) {
    return load_recipe(*all_games()[0], "default", overrides);
}

/// Sets the knob to some other value that it takes.
void change(const KnobRow& row) {
    const KnobValue before = row.get();
    for (const KnobValue& value :
         std::vector<KnobValue>{0.375, 77.0, false, true, std::string("linear"), std::string("cross_entropy"),
                                std::string("blend")}) {
        if (input_error([&] { row.set(value); }) == "no error" && row.get() != before) return;
    }
    FAIL() << row.key << " takes none of these values";
}

TEST(Knobs, EachHasOneKeyAndADefaultInItsRange) {
    Stage stage;
    std::set<std::string> keys;
    for (const KnobRow& row : knob_rows(stage)) {
        EXPECT_TRUE(keys.insert(row.key).second) << row.key;
        const KnobValue initial = row.get();
        row.set(initial);
        EXPECT_EQ(row.get(), initial) << row.key;
        EXPECT_THAT(std::string(row.help), testing::EndsWith(".")) << row.key;
    }
    EXPECT_EQ(describe(train_settings(default_knobs())), describe({}));
}

TEST(Knobs, EveryTrainingKnobChangesTheDigestsThatItsRowNames) {
    TrainSettings defaults;
    for (std::size_t i = 0; i < knob_rows(defaults).size(); ++i) {
        TrainSettings settings;
        const KnobRow row = knob_rows(settings)[i];
        change(row);
        EXPECT_EQ(describe(settings) != describe(defaults), row.affects != Affects::nothing) << row.key;
        EXPECT_EQ(samples_digest(settings) != samples_digest(defaults), row.affects == Affects::samples)
            << row.key;
    }
}

TEST(Knobs, AreDescribedAsStoredCheckpointsHaveThem) {
    EXPECT_EQ(
        describe({.batch = 2048, .rate = 0.004, .lambda = 0.9, .slip_weight = 0.5, .memory = 128 << 20}),
        "2048 0.004 0.05 2 0.01 0.9 0.999 0 3 0.9 0.25 0.25 300 0 true 0.01 134217728 0.15 0.2 0.6 0.05 0.5");
}

TEST(Knobs, AnotherSpellingOrAnotherClusterIsNoChange) {
    const Recipe before = recipe_with({"round.positions=20k", "train.memory=1G"});
    EXPECT_THAT(changes_between(before, recipe_with({"round.positions=20000", "train.memory=1024M",
                                                     "slurm.args=--mem=4G", "slurm.time=2h", "run.disk=1G"})),
                testing::IsEmpty());
    EXPECT_THAT(changes_between(before, recipe_with({"train.memory=1000000000"})),
                ElementsAre(HasSubstr("train.memory was \"1G\"")));
}

TEST(Knobs, ThatContradictEachOtherAreRefused) {
    EXPECT_THAT(input_error([] { stages_of(recipe_with({"gate.min_elo=200"}), *all_games()[0]); }),
                HasSubstr("--set: gate.min_elo: 200 is more than gate.max_elo, which is 120"));
}

TEST(Knobs, KnowWhoSetThem) {
    const Recipe recipe = recipe_with({"train.rate=0.1"});
    EXPECT_FALSE(recipe.knobs.values.at("train.rate").is_built_in());
    EXPECT_TRUE(recipe.knobs.values.at("train.batch").is_built_in());
    EXPECT_FALSE(recipe_from_log(recipe.flattened()).knobs.values.at("train.batch").is_built_in());
}

TEST(Knobs, TheExplainedRecipeReadsBackAsItself) {
    const ScratchFolder scratch;
    for (const Rules* rules : all_games()) {
        for (const char* name : {"default", "classic"}) {
            const Recipe recipe = load_recipe(*rules, name);
            const Path file = scratch.file("explained.toml", explained_recipe(recipe));
            EXPECT_EQ(load_recipe(*rules, file.string()).flattened(), recipe.flattened());
        }
    }
}

TEST(Knobs, TheDefaultRecipeNeedsOnlyPlainPieceSquareInputs) {
    NIHILO_NEEDS_GAME("breakthrough");
    const Rules& unknown = game_named("breakthrough");
    for (const Stage& stage : stages_of(load_recipe(unknown, "default"), unknown))
        EXPECT_THAT(stage.network.arch, testing::StartsWith("psq-"));
}

}  // namespace
}  // namespace nihilo
