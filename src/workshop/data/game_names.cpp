#include "data/game_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "data/game_list.h"
#include "data/game_writer.h"
#include "system/letters.h"

namespace nihilo {
namespace {

/// What other programs call games, beyond the names that `look_up_game` knows, each with Nihilo's name. One
/// word may stand for a game of chess and for one of draughts.
constexpr auto foreign_names = std::to_array<std::array<std::string_view, 2>>({
    {"normal", "chess"},
    {"dfrc", "chess960"},
    {"anti", "antichess"},
    {"giveaway", "antichess"},
    {"giveawaychess", "antichess"},
    {"atom", "atomic"},
    {"house", "crazyhouse"},
    {"race", "racingkings"},
    {"mini", "minishogi"},
    {"standard", "international"},
    {"americanenglish", "english"},
    {"anti", "antidraughts"},
    {"losing", "antidraughts"},
});

/// Letters and digits in lower case. Of a GameType such as `20,W,10,10,N2,0`, only the number counts.
std::string plain_game_name(std::string_view tag) {
    std::string name;
    for (const char letter : tag.substr(0, tag.find(','))) {
        if (is_alphanumeric(letter)) name += to_lower(letter);
    }
    return name;
}

bool is_among_names(const std::string& plain, std::initializer_list<std::string_view> names) {
    return !plain.empty() && std::ranges::count(names, plain, plain_game_name) > 0;
}

/// These say only that the rules are the usual ones. 99 is Lidraughts' number for a game from a position.
bool names_no_game(const std::string& plain) {
    return plain.empty() || is_among_names(plain, {"standard", "normal", "fromposition", "99"});
}

/// The game of that name among those that are `wanted`. A section of the user's outranks any alias.
Result<const Rules*> game_called(std::string_view name, const std::function<bool(const GameInfo&)>& wanted) {
    Result<const Rules*> usual = look_up_game(name.substr(0, name.find(',')));
    if (usual && wanted((*usual)->info())) return usual;
    Error refusal = usual ? Error{quote(name) + " is played over another protocol"} : usual.error();
    const std::vector<ListedGame> listed = usual ? std::vector<ListedGame>{} : listed_games();
    if (std::ranges::count(listed, name, &ListedGame::name) > 0) return refusal;  // Its section has a fault.

    const std::string plain = plain_game_name(name);
    for (const auto& [foreign, own] : foreign_names) {
        if (foreign != plain) continue;
        if (Result<const Rules*> game = look_up_game(own); game && wanted((*game)->info())) return game;
    }
    for (const std::string_view own : game_names()) {
        const Result<const Rules*> game = find_game(own);
        if (!game || !wanted((*game)->info())) continue;
        const GameInfo& info = (*game)->info();
        if (is_among_names(plain, {info.title, info.protocol_variant, info.record_variant}))
            return look_up_game(own);
    }
    return refusal;
}

/// Only a game that is written in C++ can be a format's own, or have relatives.
std::vector<const Rules*> coded_games() {
    std::vector<const Rules*> games;
    for (const std::string_view name : game_names()) {
        if (const Rules* game = coded_game(name)) games.push_back(game);
    }
    return games;
}

/// A user's game goes by its section's name, whatever it inherits.
std::string_view own_tag(const Rules& rules) {
    return rules.info().definition.empty() || is_built_in(rules) ? rules.info().record_variant
                                                                 : rules.info().name;
}

}  // namespace

Result<const Rules*> game_of_variant(Protocol protocol, std::string_view name) {
    return game_called(name, [&](const GameInfo& info) { return info.protocol == protocol; });
}

bool is_built_in(const Rules& rules) {
    const Result<const Rules*> namesake = find_game(rules.info().name);
    return namesake && *namesake == &rules;
}

const Rules* game_named_by_tag(RecordFormat format, std::string_view tag) {
    return names_no_game(plain_game_name(tag)) ? nullptr : game_meant_by_tag(format, tag);
}

const Rules* game_meant_by_tag(RecordFormat format, std::string_view tag) {
    const Result<const Rules*> game =
        game_called(names_no_game(plain_game_name(tag)) ? "standard" : tag,
                    [&](const GameInfo& info) { return info.record_format == format; });
    return game ? *game : nullptr;
}

const Rules* untagged_game(RecordFormat format) {
    for (const Rules* game : coded_games()) {
        if (game->info().record_format == format && game->info().record_variant.empty()) return game;
    }
    return nullptr;
}

bool variant_outranks_type(std::string_view variant, std::string_view game_type) {
    return game_type.empty() || !names_no_game(plain_game_name(variant));
}

bool tag_suits(const Rules& rules, std::string_view tag) {
    const GameInfo& info = rules.info();
    const std::string plain = plain_game_name(tag);
    if (plain.empty() || is_among_names(plain, {info.name, info.family, own_tag(rules)})) return true;
    // A standard game's moves are legal in many variants, in which its result would mean something else.
    if (names_no_game(plain)) return info.definition.empty();
    const Rules* named = game_named_by_tag(info.record_format, tag);
    if (named == nullptr) return false;
    return named == &rules || named->info().name == info.family ||
           (!info.definition.empty() && suits(named->info().label(), rules));
}

std::string game_tag_line(const Rules& rules) {
    const std::string_view tag = own_tag(rules);
    const bool is_type = rules.info().record_format == RecordFormat::pdn && parse_integer(tag);
    return tag.empty() ? "" : tag_line(is_type ? "GameType" : "Variant", tag);
}

std::string hint_of_related_game(const Rules& rules, const std::function<bool(const Rules&)>& accepts) {
    for (const Rules* other : coded_games()) {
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
