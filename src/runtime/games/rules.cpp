#include "games/rules.h"

#include "core/text.h"
#include "games/list.h"

namespace nihilo {
namespace {

template <class... Games>
std::vector<const Rules*> rules_of_each(GameList<Games...> /*games*/) {
    return {&built_in_rules<Games>()...};
}

std::vector<const Rules*>& listed_games() {
    static std::vector<const Rules*> games = rules_of_each(BuiltInGames{});
    return games;
}

}  // namespace

std::span<const Rules* const> all_games() {
    return listed_games();
}

Problem list_game(const Rules& rules) {
    if (find_game(rules.info().name))
        return Error{"there is already a game named " + quote(rules.info().name)};
    listed_games().push_back(&rules);
    return std::nullopt;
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
