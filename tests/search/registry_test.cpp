// A game is a value, so one type can serve many games that are only described at run time.
#include <gmock/gmock.h>

#include "games/grid_game.h"
#include "search/add_game.h"
#include "search/engine.h"
#include "support/boards.h"

namespace nihilo {
namespace {

/// Players take turns to fill the next one or two squares of a strip. Whoever fills the last one wins.
struct Strip : GridGame<Strip> {
    static constexpr std::array kinds{PieceKind{"stone", 's'}};
    using MoveList = FixedList<Move, 2>;

    GameInfo info;
    Layout layout;

    static Position start() { return {}; }
    void legal_moves(const Position& position, MoveList& moves) const {
        const int filled = piece_count(position);
        for (int last = filled; last < std::min(filled + 2, layout.files); ++last)
            moves.push_back(Move::drop(last));
    }
    Position play(Position position, Move move) const {
        for (int square = piece_count(position); square <= move.to; ++square) {
            position.squares[square] = GridPiece(position.mover);
        }
        position.mover = opponent(position.mover);
        return position;
    }
    Verdict verdict(Line line) const {
        return has_legal_move(line.back()) ? Verdict{}
                                           : Verdict{win_for(opponent(line.back().mover)), "full"};
    }
};

Strip strip_of(std::string_view name, int squares) {
    return {{}, {.name = name}, {squares, 1, Strip::kinds, squares}};
}

Score solve(const Rules& rules) {
    Engine engine(rules, {}, 1 << 16);
    return engine.search(*rules.start(), {.depth = 30}).variations[0].score;
}

TEST(Registry, TwoValuesOfOneTypeAreTwoGames) {
    // Not listed, or every later test of all games would meet them.
    const RulesOf<Strip> nine(strip_of("nine", 9));
    const RulesOf<Strip> ten(strip_of("ten", 10));
    register_worker_maker(nine.type(), make_worker_of<Strip>);
    // The mover loses where a multiple of three is left, since each move can be answered to make three.
    EXPECT_EQ(solve(nine), loss_in(Ply(6)));
    EXPECT_EQ(solve(ten), win_in(Ply(7)));
    EXPECT_EQ(ten.start()->position_text(Notation::plain), "10 w");
    EXPECT_EQ(&ten.start()->clone()->rules(), &ten);
}

TEST(Registry, ANameIsGivenOnce) {
    const std::size_t games = all_games().size();
    const Problem problem = add_game(strip_of("connect4", 5));
    ASSERT_TRUE(problem);
    EXPECT_THAT(problem->message, testing::HasSubstr("already a game named 'connect4'"));
    EXPECT_EQ(all_games().size(), games);
}

}  // namespace
}  // namespace nihilo
