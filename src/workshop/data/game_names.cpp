#include "data/game_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "system/letters.h"

namespace nihilo {
namespace {

/// Other programs' names for games, each with Nihilo's.
constexpr auto game_aliases = std::to_array<std::array<std::string_view, 2>>({
    {"960", "chess960"},
    {"frc", "chess960"},
    {"dfrc", "chess960"},
    {"fischerandom", "chess960"},
    {"fischerrandom", "chess960"},
    {"fischerrandomchess", "chess960"},
    {"freestyle", "chess960"},
    {"checkers", "english"},
    {"american", "english"},
    {"americanenglish", "english"},
    {"polish", "international"},
});

/// Letters and digits in lower case. Of a GameType such as `20,W,10,10,N2,0`, only the number counts.
std::string plain_game_name(std::string_view tag) {
    std::string name;
    for (const char letter : tag.substr(0, tag.find(','))) {
        if (is_alphanumeric(letter)) name += to_lower(letter);
    }
    for (const std::string_view noun : {"draughts", "checkers"}) {
        if (name.size() > noun.size() && name.ends_with(noun) && name != "antidraughts" &&
            name != "anticheckers")
            name.resize(name.size() - noun.size());
    }
    for (const auto& [alias, own] : game_aliases) {
        if (name == alias) return std::string(own);
    }
    return name;
}

bool is_called(const GameInfo& info, const std::string& name) {
    return std::ranges::any_of(
        std::array{info.name, info.title, info.record_variant},
        [&](std::string_view own) { return !own.empty() && plain_game_name(own) == name; });
}

/// These say only that the rules are the usual ones. 99 is Lidraughts' number for a game from a position.
bool names_no_game(const std::string& name) {
    return name.empty() || name == "standard" || name == "normal" || name == "fromposition" || name == "99";
}

}  // namespace

const Rules* game_named_by_tag(RecordFormat format, std::string_view tag) {
    const std::string name = plain_game_name(tag);
    for (const Rules* rules : all_games()) {
        if (rules->info().record_format == format && is_called(rules->info(), name)) return rules;
    }
    return nullptr;
}

bool tag_suits(const Rules& rules, std::string_view tag) {
    const std::string name = plain_game_name(tag);
    return names_no_game(name) || is_called(rules.info(), name) || name == rules.info().family;
}

std::string hint_of_related_game(const Rules& rules, const std::function<bool(const Rules&)>& accepts) {
    for (const Rules* other : all_games()) {
        if (other != &rules && other->info().family == rules.info().family && accepts(*other))
            return fmt::format(" To read it, name the game {0}, as in --game {0}", other->info().name);
    }
    return "";
}

std::string hint_of_related_game(const Rules& rules, std::string_view position, Notation notation) {
    return hint_of_related_game(
        rules, [&](const Rules& other) { return static_cast<bool>(other.parse(position, notation)); });
}

}  // namespace nihilo
