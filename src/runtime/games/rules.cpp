#include "games/rules.h"

#include <array>

#include "core/text.h"
#include "games/list.h"

namespace nihilo {
namespace {

template <class... Games>
auto rules_of_each(GameList<Games...> /*games*/) {
    return std::array<const Rules*, sizeof...(Games)>{&built_in_rules<Games>()...};
}

/// Empty until a game is added, so that the library holds no memory outside its engines.
std::vector<const Rules*>& with_added_games() {
    static std::vector<const Rules*> games;
    return games;
}

}  // namespace

std::span<const Rules* const> all_games() {
    static const auto built_in = rules_of_each(BuiltInGames{});
    if (with_added_games().empty()) return built_in;
    return with_added_games();
}

Problem list_game(const Rules& rules) {
    if (find_game(rules.info().name))
        return Error{"there is already a game named " + quote(rules.info().name)};
    if (with_added_games().empty()) with_added_games() = {all_games().begin(), all_games().end()};
    with_added_games().push_back(&rules);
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
