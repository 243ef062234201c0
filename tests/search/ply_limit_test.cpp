// No search as short as a test gets from the root to the ply limit, so this one begins near it.
#include <gtest/gtest.h>

#include "games/list.h"
#include "search/alpha_beta.h"
#include "support/boards.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

template <class G>
void search_at_the_limit() {
    if constexpr (HasWinningMove<G>) {  // Spares compiling it for every game.
        if (G::info.name != "shogi") return;
        const Rules& rules = game_named("shogi");
        Network constant =
            blank_network("shogi", *parse_architecture("psq-16"), rules.feature_map({})->inputs());
        constant.output_biases[0] = 7 * 255 * 64 / 400 + 1;
        const auto board = board_at("shogi", "4k4/9/9/9/9/9/9/9/4K4 b RB2G2S2N2L9Prb2g2s2n2l9p 1");
        Team team(1 << 16);
        SearchState<G> state(team);
        state.line.set_evaluation(*evaluation_by(constant, rules));
        state.line.reset(static_cast<const BoardOf<G>&>(*board).line());
        const auto search_from = [&](int plies_left) {
            state.begin(false);
            state.ply = max_ply - Ply(1 + plies_left);
            for (const int offset : {-2, -1}) state.frame(offset).replies = state.history.replies(-1);
            return Node<G, true>::search(state, max_depth, -infinite_score, infinite_score);
        };
        EXPECT_EQ(search_from(0), Score(7));
        EXPECT_EQ(state.counter.own_nodes(), 0);
        EXPECT_EQ(search_from(1), Score(-7));
        EXPECT_EQ(search_from(2), Score(7));
    }
}

TEST(ShogiSearch, GivesAStaticScoreAtItsPlyLimitWithFullHandsAndAConstantNetwork) {
    NIHILO_NEEDS_GAME("shogi");
    []<class... Games>(GameList<Games...>) { (search_at_the_limit<Games>(), ...); }(AllGames{});
}

}  // namespace
}  // namespace nihilo
