#include "games/rules.h"

#include <array>

#include "core/text.h"
#include "games/list.h"

namespace nihilo {
namespace {

template <class... Games>
auto rules_of_each(GameList<Games...> /*games*/) {
    return std::array<const Rules*, sizeof...(Games)>{&rules_of<Games>()...};
}

}  // namespace

std::span<const Rules* const> all_games() {
    static const auto games = rules_of_each(AllGames{});
    return games;
}

Result<const Rules*> find_game(std::string_view name) {
    std::string names;
    for (const Rules* game : all_games()) {
        if (game->info().name == name) return game;
        names += names.empty() ? "" : ", ";
        names += game->info().name;
    }
    return Error{"unknown game " + quote(name) + "; the games are " + names};
}

}  // namespace nihilo
