#include "search/levels.h"

#include <gtest/gtest.h>

#include <set>

#include "games/calibration.h"
#include "search/engine.h"
#include "support/boards.h"

namespace nihilo {
namespace {

constexpr GameInfo unknown_game{.name = "unknown"};
constexpr Calibration rated{.ratings = {500, 900, 1300, 1600, 1800, 1900, 2000, 2100, 2600}};
constexpr GameInfo rated_game{.name = "rated", .calibration = &rated};

std::unique_ptr<SearchResult> result_scoring(const std::vector<Score>& scores) {
    auto result = std::make_unique<SearchResult>();
    for (const Score score : scores) result->variations.push_back({.score = score, .depth = 1});
    return result;
}

std::set<int> scores_chosen(const SearchResult& result, int level) {
    const Handicap handicap(unknown_game, strength_of_level(level));
    Random random(1);
    std::set<int> chosen;
    for (int draw = 0; draw < 500; ++draw) chosen.insert(handicap.choose(result, random).score.value);
    return chosen;
}

Limits limits_at(Strength strength, const GameInfo& game = unknown_game, Limits limits = {}) {
    Handicap(game, strength).apply(limits);
    return limits;
}

std::int64_t nodes_per_variation(const Limits& limits) {
    return limits.soft_nodes / limits.variations;
}

TEST(Levels, FullStrengthChangesNothing) {
    const Limits limits = limits_at(full_strength);
    EXPECT_EQ(limits.depth, max_depth);
    EXPECT_EQ(limits.soft_nodes, unlimited);
    EXPECT_EQ(limits.hard_nodes, unlimited);
    EXPECT_EQ(limits.variations, 1);
    EXPECT_EQ(scores_chosen(*result_scoring({Score(1), Score(0)}), max_level), std::set{1});
}

TEST(Levels, EachStepOfStrengthSeesALittleMore) {
    for (const Rules* rules : all_games()) {
        for (Strength strength = min_strength + Strength(1); strength < full_strength;
             strength += Strength(1)) {
            const Limits weaker = limits_at(strength - Strength(1), rules->info());
            const Limits stronger = limits_at(strength, rules->info());
            ASSERT_GE(nodes_per_variation(stronger), nodes_per_variation(weaker)) << strength.value;
            ASSERT_LE(nodes_per_variation(stronger), nodes_per_variation(weaker) * 5 / 4 + 1)
                << strength.value;
            ASSERT_LE(stronger.variations, weaker.variations) << strength.value;
            ASSERT_LT(stronger.hard_nodes, unlimited);
        }
    }
    EXPECT_EQ(limits_at(Strength(-3)).variations, limits_at(min_strength).variations);
}

TEST(Levels, TighterLimitsOfTheCallerStay) {
    const Limits limits =
        limits_at(Strength(800), unknown_game, {.depth = 2, .hard_nodes = 100, .variations = 50});
    EXPECT_EQ(limits.depth, 2);
    EXPECT_EQ(limits.hard_nodes, 100);
    EXPECT_EQ(limits.variations, 50);
}

TEST(Levels, MoreVariationsGetMoreNodes) {
    EXPECT_EQ(nodes_per_variation(limits_at(Strength(800), unknown_game, {.variations = 50})),
              nodes_per_variation(limits_at(Strength(800))));
}

TEST(Levels, ALowerLevelGivesUpMore) {
    const auto result = result_scoring({Score(0), Score(-20), Score(-300), Score(-900), loss_in(Ply(2))});
    EXPECT_EQ(scores_chosen(*result, 1).size(), 5U);
    EXPECT_EQ(scores_chosen(*result, 5), (std::set{0, -20}));
    EXPECT_EQ(scores_chosen(*result, 9), std::set{0});
}

TEST(Levels, StrengthBetweenTwoLevelsGivesUpAnAmountBetweenTheirs) {
    const auto result = result_scoring({Score(0), Score(-30), Score(-60), Score(-120), Score(-240)});
    int given_up_before = INT32_MAX;
    for (Strength strength = strength_of_level(2); strength <= strength_of_level(5);
         strength += Strength(25)) {
        const Handicap handicap(unknown_game, strength);
        Random random(1);
        int given_up = 0;
        for (int draw = 0; draw < 5000; ++draw) given_up -= handicap.choose(*result, random).score.value;
        EXPECT_LT(given_up, given_up_before) << strength.value;
        given_up_before = given_up;
    }
}

TEST(Levels, OnlyTheLowestOverlookAMate) {
    const auto result = result_scoring({win_in(Ply(1)), win_in(Ply(3)), Score(900)});
    EXPECT_EQ(scores_chosen(*result, 1).size(), 3U);
    EXPECT_EQ(scores_chosen(*result, 5), std::set{win_in(Ply(1)).value});
}

TEST(Levels, ARatingFindsItsStrengthAgain) {
    for (Strength strength = min_strength; strength <= strength_of_level(9); strength += Strength(7))
        EXPECT_EQ(strength_for_rating(rated_game, rating_at(rated_game, strength)), strength);
    EXPECT_EQ(strength_for_rating(rated_game, -5), min_strength);
    EXPECT_EQ(strength_for_rating(rated_game, INT32_MAX), strength_of_level(9));
    EXPECT_EQ(rating_at(rated_game, min_strength), rated_game.calibration->ratings.front());
    EXPECT_EQ(rating_at(rated_game, full_strength), 0);
    EXPECT_EQ(rating_at(unknown_game, strength_of_level(5)), 0);
}

TEST(Levels, ASeedRepeatsItsGameAndAnotherDiffers) {
    for (const Rules* rules : all_games()) {
        Engine engine(*rules, {}, 64 << 10);
        const Handicap handicap(rules->info(), strength_of_level(2));
        const auto opening_by = [&](std::uint64_t seed) {
            engine.clear();
            Random random(seed);
            const auto board = rules->start();
            while (board->moves().size() < 8) {
                const SearchResult& result =
                    engine.search(*board, limits_at(strength_of_level(2), rules->info()));
                if (!board->play(handicap.choose(result, random).moves[0])) return std::string("illegal");
            }
            return board->position_text(Notation::plain);
        };
        EXPECT_EQ(opening_by(1), opening_by(1)) << rules->info().name;
        EXPECT_NE(opening_by(1), opening_by(2)) << rules->info().name;
    }
}

}  // namespace
}  // namespace nihilo
