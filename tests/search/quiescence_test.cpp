#include "search/quiescence.h"

#include <gtest/gtest.h>

#include "games/fairy/sections.h"
#include "search/engine.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

TEST(Quiescence, WindsUpOnABoardWhereEveryPieceCanCapture) {
    NIHILO_NEEDS_GAME("antichess");
    const fairy::SectionBoard board(fairy::child_of("extinction") + "extinctionPieceTypes = *",
                                    "8/8/KkKkKkKk/kKkKkKkK/KkKkKkKk/kKkKkKkK/8/8 w - - 0 1");
    Engine engine(board->rules(), {.kind = Evaluation::Kind::material}, 1 << 16);
    const Limits one_move{.depth = 1, .root_moves = {*board->parse_move("b3a3", Notation::plain)}};
    const std::int64_t nodes = engine.search(*board.operator->(), one_move).nodes;
    EXPECT_GE(nodes, most_quiescence_nodes);
    EXPECT_LT(nodes, 2 * most_quiescence_nodes);
}

}  // namespace
}  // namespace nihilo
