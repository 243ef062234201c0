#include "games/rules.h"

#include <array>

#include "core/text.h"
#include "games/definitions/defined_games.h"
#include "games/definitions/kinds.h"
#include "games/names.h"

namespace nihilo {
namespace {

/// These two are empty until they are needed, so that the library holds no memory outside its engines.
std::vector<const Rules*>& added_games() {
    static std::vector<const Rules*> games;
    return games;
}
std::vector<const Rules*>& whole_list() {
    static std::vector<const Rules*> games;
    return games;
}

/// Each game has a static variable of its own, so it is compiled at its first use, by whichever thread.
template <std::size_t Index>
const Result<OwnedRules>& compiled_once() {
    static const Result<OwnedRules> rules = own_game(defined_game_names[Index]);
    return rules;
}

template <std::size_t... Indices>
constexpr auto compilers_of(std::index_sequence<Indices...> /*indices*/) {
    return std::array<const Result<OwnedRules>& (*)(), sizeof...(Indices)>{compiled_once<Indices>...};
}

constexpr auto defined_game_getters = compilers_of(std::make_index_sequence<defined_game_names.size()>());

}  // namespace

std::vector<std::string_view> game_names() {
    std::vector<std::string_view> names;
    for (const Rules* game : coded_built_in_games()) names.push_back(game->info().name);
    for (const std::string_view name : defined_game_names) names.push_back(name);
    for (const Rules* game : added_games()) names.push_back(game->info().name);
    return names;
}

const Rules* coded_game(std::string_view name) {
    for (const auto games : {coded_built_in_games(), std::span<const Rules* const>(added_games())}) {
        for (const Rules* game : games) {
            if (game->info().name == name) return game;
        }
    }
    return nullptr;
}

Result<const Rules*> find_game(std::string_view name) {
    const Result<std::string_view> known = match_game_name(name, game_names());
    if (!known) return known.error();
    for (std::size_t index = 0; index != defined_game_names.size(); ++index) {
        if (defined_game_names[index] != *known) continue;
        const Result<OwnedRules>& rules = defined_game_getters[index]();
        if (!rules) return rules.error();
        return rules->get();
    }
    return coded_game(*known);
}

std::span<const Rules* const> all_games() {
    [[maybe_unused]] static const bool is_filled = [] {
        for (const std::string_view name : game_names()) {
            if (const Result<const Rules*> game = find_game(name)) whole_list().push_back(*game);
        }
        return true;
    }();
    return whole_list();
}

const Rules& default_game() {
    return **find_game(game_names().front());
}

Problem list_game(const Rules& rules) {
    for (const std::string_view name : game_names()) {
        if (name == rules.info().name) return Error{"there is already a game named " + quote(name)};
    }
    added_games().push_back(&rules);
    if (!whole_list().empty()) whole_list().push_back(&rules);
    return std::nullopt;
}

bool suits(GameLabel label, const Rules& rules) {
    const GameInfo& info = rules.info();
    if (label.definition.empty() != info.definition.empty()) return false;
    return info.definition.empty() ? label.name == info.family
                                   : same_definition(label.definition, info.definition);
}

std::string name_of_other(GameLabel label, const Rules& rules) {
    return (label.name == rules.info().name ? "other rules under the name " : "") + quote(label.name);
}

}  // namespace nihilo
