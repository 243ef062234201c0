// No search as short as a test gets from the root to the ply limit, so this one begins near it.
#include <gtest/gtest.h>

#include "connect_four/connect_four.h"
#include "search/alpha_beta.h"
#include "support/boards.h"

namespace nihilo {
namespace {

TEST(PlyLimit, TheSearchGivesAStaticScoreThereHoweverDeepItWasToGo) {
    const ConnectFour game;
    SharedState shared(game.search_parameters(), 1 << 16);
    SearchState<ConnectFour> state(game, shared);
    state.line.set_evaluation({.kind = Evaluation::Kind::material});
    const ConnectFour::Position start = game.start();
    state.line.reset({&start, 1});
    const auto search_from = [&](int plies_left) {
        shared.table.clear();
        state.begin(false);
        state.ply = max_ply - Ply(1 + plies_left);
        for (const int offset : {-2, -1}) state.frame(offset).continuation = state.history.continuation(-1);
        return Node<ConnectFour, true>::search(state, max_depth, -infinite_score, infinite_score);
    };
    // Each ply adds a disc, so the score tells how many were searched.
    EXPECT_EQ(search_from(0), Score(0));
    EXPECT_EQ(state.counter.own_nodes(), 0);
    EXPECT_EQ(search_from(1), Score(100));
    EXPECT_EQ(state.counter.own_nodes(), 7);
    EXPECT_EQ(search_from(2), Score(0));
    EXPECT_GT(state.counter.own_nodes(), 7);
}

}  // namespace
}  // namespace nihilo
