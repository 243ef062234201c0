// Adds a game while the program runs. Including this compiles the search for that game.
#pragma once

#include <forward_list>

#include "search/deepening.h"
#include "search/registry.h"

namespace nihilo {

/// From now on every command and the C library know the game, as they do a built-in one. It fails if the name
/// is taken. Call it before other threads use the library.
template <Game G>
Problem add_game(G game) {
    static std::forward_list<RulesOf<G>> added;  // Rules never move, since boards and engines point to them.
    if (added.empty()) register_worker_maker(game_type<G>, make_worker_of<G>);
    return list_game(added.emplace_front(game));
}

}  // namespace nihilo
