#include "search/levels.h"

#include <gtest/gtest.h>

#include <set>

#include "search/engine.h"
#include "support/boards.h"

namespace nihilo {
namespace {

std::unique_ptr<SearchResult> result_scoring(const std::vector<Score>& scores) {
    auto result = std::make_unique<SearchResult>();
    for (const Score score : scores) result->variations.push_back({.score = score, .depth = 1});
    return result;
}

std::set<int> scores_chosen(const SearchResult& result, int level) {
    Random random(1);
    std::set<int> chosen;
    for (int draw = 0; draw < 500; ++draw) chosen.insert(choose_for_level(result, level, random).score.value);
    return chosen;
}

Limits limits_of_level(int level) {
    Limits limits;
    apply_level(limits, level);
    return limits;
}

TEST(Levels, TheTopLevelChangesNothing) {
    const Limits limits = limits_of_level(max_level);
    EXPECT_EQ(limits.depth, max_depth);
    EXPECT_EQ(limits.soft_nodes, unlimited);
    EXPECT_EQ(limits.hard_nodes, unlimited);
    EXPECT_EQ(limits.variations, 1);
    EXPECT_EQ(scores_chosen(*result_scoring({Score(1), Score(0)}), max_level), std::set{1});
}

TEST(Levels, AHigherLevelNeverSeesLess) {
    for (int level = min_level; level < max_level; ++level) {
        EXPECT_LE(limits_of_level(level).depth, limits_of_level(level + 1).depth);
        EXPECT_LE(limits_of_level(level).soft_nodes, limits_of_level(level + 1).soft_nodes);
        EXPECT_LT(limits_of_level(level).hard_nodes, unlimited);
    }
    EXPECT_EQ(limits_of_level(-3).variations, limits_of_level(min_level).variations);
}

TEST(Levels, TighterLimitsOfTheCallerStay) {
    Limits limits{.depth = 2, .hard_nodes = 100, .variations = 50};
    apply_level(limits, 8);
    EXPECT_EQ(limits.depth, 2);
    EXPECT_EQ(limits.hard_nodes, 100);
    EXPECT_EQ(limits.variations, 50);
}

TEST(Levels, ALowerLevelGivesUpMore) {
    const auto result = result_scoring({Score(0), Score(-20), Score(-300), Score(-900), loss_in(Ply(2))});
    EXPECT_EQ(scores_chosen(*result, 1).size(), 5U);
    EXPECT_EQ(scores_chosen(*result, 4), (std::set{0, -20}));
    EXPECT_EQ(scores_chosen(*result, 5), (std::set{0, -20}));
    EXPECT_EQ(scores_chosen(*result, 9), std::set{0});
}

TEST(Levels, OnlyTheLowestOverlookAMate) {
    const auto result = result_scoring({win_in(Ply(1)), win_in(Ply(3)), Score(900)});
    EXPECT_EQ(scores_chosen(*result, 1).size(), 3U);
    EXPECT_EQ(scores_chosen(*result, 4), std::set{win_in(Ply(1)).value});
}

TEST(Levels, ASeedRepeatsItsGameAndAnotherDiffers) {
    for (const Rules* rules : all_games()) {
        Engine engine(*rules, {}, 64 << 10);
        const auto opening_by = [&](std::uint64_t seed) {
            engine.clear();
            Random random(seed);
            const auto board = rules->start();
            while (board->moves().size() < 8) {
                const SearchResult& result = engine.search(*board, limits_of_level(2));
                if (!board->play(choose_for_level(result, 2, random).moves[0])) return std::string("illegal");
            }
            return board->position_text(Notation::plain);
        };
        EXPECT_EQ(opening_by(1), opening_by(1)) << rules->info().name;
        EXPECT_NE(opening_by(1), opening_by(2)) << rules->info().name;
    }
}

}  // namespace
}  // namespace nihilo
