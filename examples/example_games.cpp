// Adds the example games to any program that this file is linked into, before its `main` begins.
#include "example_games.h"

#include "search/add_game.h"

namespace nihilo {
namespace {

template <class... Games>
bool add_each(GameList<Games...> /*games*/) {
    return (!add_game(Games{}) && ...);
}

[[maybe_unused]] const bool added = add_each(ExampleGames{});

}  // namespace
}  // namespace nihilo
