// MultiPV, strengths between the levels, and scores for people.
#include <gmock/gmock.h>

#include "capi/engines.h"

namespace nihilo {
namespace {

class CVariations : public testing::TestWithParam<std::string> {
protected:
    nihilo_result best_of(const nihilo_limits& limits) {
        nihilo_result result{};
        EXPECT_EQ(nihilo_search(engine, &limits, &result), NIHILO_OK) << nihilo_last_error(engine);
        return result;
    }

    std::vector<nihilo_result> variations() const {
        std::vector<nihilo_result> found;
        for (nihilo_result next; nihilo_variation(engine, static_cast<int>(found.size()), &next) != 0;)
            found.push_back(next);
        return found;
    }

    EnginePointer owner = engine_for(GetParam());
    nihilo_engine* engine = owner.get();
    std::vector<std::size_t> counts_in_progress;
};
INSTANTIATE_TEST_SUITE_P(, CVariations, testing::ValuesIn(c_game_names()),
                         [](const auto& it) { return it.param; });

TEST_P(CVariations, AreDifferentMovesFromTheBestDown) {
    const nihilo_result best = best_of({.depth = 3, .variations = NIHILO_MAX_VARIATIONS});
    const std::vector<nihilo_result> found = variations();
    std::vector<nihilo_move> first_moves(found.size());
    std::ranges::transform(found, first_moves.begin(), [](const nihilo_result& it) { return it.line[0]; });
    const nihilo_move* legal = nullptr;
    const int count = nihilo_legal_moves(engine, &legal);
    ASSERT_THAT(first_moves, testing::UnorderedElementsAreArray(legal, count));
    EXPECT_EQ(first_moves[0], best.line[0]);
    EXPECT_TRUE(std::ranges::is_sorted(found, std::greater(), &nihilo_result::score));
}

TEST_P(CVariations, AreAsManyAsAskedForAtAnyLevel) {
    best_of({.level = 1});
    EXPECT_EQ(variations().size(), 1U);
    best_of({.level = 1, .variations = 3});
    EXPECT_EQ(variations().size(), 3U);
    nihilo_result unused;
    EXPECT_EQ(nihilo_variation(engine, -1, &unused), 0);
}

TEST_P(CVariations, CanBeReadDuringTheSearch) {
    using Fixture = std::remove_pointer_t<decltype(this)>;
    const auto count = [](void* context, const nihilo_result* /*so_far*/) {
        auto* test = static_cast<Fixture*>(context);
        test->counts_in_progress.push_back(test->variations().size());
    };
    best_of({.depth = 3, .progress = count, .context = this, .variations = 2});
    EXPECT_THAT(counts_in_progress, testing::ElementsAre(2, 2, 2));
}

TEST_P(CVariations, EndWithTheirPositionOrNetwork) {
    EXPECT_TRUE(variations().empty());
    ASSERT_EQ(nihilo_play(engine, best_of({.depth = 1}).line[0]), NIHILO_OK);
    EXPECT_TRUE(variations().empty());
    best_of({.depth = 1});
    ASSERT_EQ(nihilo_unload_network(engine), NIHILO_OK);
    EXPECT_TRUE(variations().empty());
}

TEST_P(CVariations, AStrengthIsALevelInHundredths) {
    const nihilo_result by_level = best_of({.level = 5});
    ASSERT_EQ(nihilo_reset(engine, 0), NIHILO_OK);
    const nihilo_result by_strength = best_of({.strength = 500});
    EXPECT_EQ(by_strength.nodes, by_level.nodes);
    EXPECT_EQ(by_strength.line[0], by_level.line[0]);
}

TEST_P(CVariations, LimitsOutOfRangeAreRefused) {
    for (const nihilo_limits& limits : {nihilo_limits{.strength = 5},
                                        {.strength = -100},
                                        {.strength = 1001},
                                        {.level = 2, .strength = 200},
                                        {.depth = 1, .variations = -1},
                                        {.depth = 1, .variations = NIHILO_MAX_VARIATIONS + 1}}) {
        nihilo_result result;
        EXPECT_EQ(nihilo_search(engine, &limits, &result), NIHILO_BAD_ARGUMENT);
        EXPECT_THAT(nihilo_last_error(engine),
                    testing::HasSubstr(limits.strength != 0 ? "strength" : "variations"));
    }
}

TEST_P(CVariations, AResultCarriesTheOutlookOfItsScore) {
    const nihilo_result result = best_of({.depth = 1});
    EXPECT_EQ(result.outlook.score, result.score);  // The classical evaluation needs no scaling.
    EXPECT_EQ(result.outlook.win + result.outlook.draw + result.outlook.loss, 1000);
    nihilo_outlook outlook;
    nihilo_outlook_of(engine, result.score + 100, &outlook);
    EXPECT_GT(outlook.win, result.outlook.win);
    nihilo_outlook_of(engine, INT32_MIN, &outlook);
    EXPECT_EQ(outlook.loss, 1000);
    EXPECT_EQ(outlook.expected, 0);
}

TEST_P(CVariations, OnlyChessHasRatings) {
    const bool rated = GetParam().starts_with("chess");
    const int strength = nihilo_strength_for_rating(engine, 1500);
    EXPECT_EQ(strength > 0, rated);
    EXPECT_NEAR(nihilo_rating(engine, rated ? strength : 400), rated ? 1500 : 0, 3);
    EXPECT_EQ(nihilo_rating(engine, NIHILO_FULL_STRENGTH), 0);
}

}  // namespace
}  // namespace nihilo
