#include <gtest/gtest.h>

#include <set>

#include "search/benchmark.h"
#include "support/boards.h"

namespace nihilo {
namespace {

TEST(SearchParameters, EachGamesNumbersAreInRangeWithRoomForSteps) {
    for (const Rules* rules : all_games()) {
        for (const ParameterInfo& parameter : all_search_parameters()) {
            const int value = parameter.get(rules->search_parameters());
            EXPECT_TRUE(value >= parameter.least && value <= parameter.most) << parameter.name;
            EXPECT_TRUE(parameter.step > 0 && 4 * parameter.step <= parameter.most - parameter.least)
                << parameter.name;
        }
    }
}

TEST(SearchParameters, AnEngineHoldsItsOwn) {
    const Rules& rules = *all_games().front();
    Engine usual(rules, {}, 1 << 18);
    Engine changed(rules, {}, 1 << 18);
    const std::int64_t nodes = run_benchmark(usual, 6);
    SearchParameters parameters = changed.parameters();
    parameters.lmr_quiet_base += one_ply;
    changed.set_parameters(parameters);
    EXPECT_NE(run_benchmark(changed, 6), nodes);
    EXPECT_EQ(run_benchmark(usual, 6), nodes);
}

TEST(SearchParameters, AnyMixOfExtremesStillGivesALegalMove) {
    Random random(3);
    for (const Rules* rules : all_games()) {
        Engine engine(*rules, {}, 1 << 16);
        for_random_boards(*rules, 25, [&](const Board& board) {
            SearchParameters parameters;
            for (const ParameterInfo& parameter : all_search_parameters()) {
                parameter.set(parameters, random.below(2) == 0 ? parameter.least : parameter.most);
            }
            engine.set_parameters(parameters);
            EXPECT_TRUE(board.clone()->play(engine.search(board, {.hard_nodes = 4000}).best_move()));
        });
    }
}

}  // namespace
}  // namespace nihilo
