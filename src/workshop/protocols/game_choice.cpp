#include "protocols/game_choice.h"

#include <algorithm>

#include "core/text.h"
#include "data/formats.h"
#include "data/game_list.h"
#include "data/game_names.h"
#include "system/errors.h"

namespace nihilo {
namespace {

bool is_section_of_a_file(std::string_view name) {
    return std::ranges::any_of(
        listed_games(), [&](const ListedGame& game) { return game.name == name && !game.file.empty(); });
}

/// Fairy-Stockfish takes a list, with `;` between files on Windows and `:` elsewhere. A file's own name may
/// hold either, so the text is a list only if every part of it is a file.
std::vector<std::string_view> listed_files(std::string_view text) {
    const auto is_file = [](std::string_view path) {
        std::error_code absent;
        return std::filesystem::is_regular_file(path, absent);
    };
    for (const char separator : {';', ':'}) {
        std::vector<std::string_view> parts = split(text, separator);
        if (!is_file(text) && std::ranges::all_of(parts, is_file)) return parts;
    }
    return {text};
}

}  // namespace

GameChoice::GameChoice(const Rules& first, bool named) : first_(&first), is_named_(named) {
    // UCI has Chess960 as chess with a flag, which the client may clear.
    if (&first != coded_game("chess960") || !coded_game("chess")) return;
    first_ = coded_game("chess");
    chess960 = true;
}

void GameChoice::add_rules(std::string_view files) {
    for (const std::string_view file : listed_files(files)) {
        const std::vector<std::string> names = add_rules_file(file);
        // A client does not repeat the default variant, whose rules this file replaces.
        if (!variant_ && std::ranges::count(names, first_->info().name) > 0) variant_ = first_->info().name;
    }
}

Result<const Rules*> GameChoice::game_before_chess960() const {
    if (!variant_) return is_by_network() ? network_game_ : first_;
    // A network's own rules may bear the name of a built-in game.
    for (const Rules* carried : {network_game_, first_}) {
        if (carried && carried->info().name == *variant_ && !is_section_of_a_file(*variant_)) return carried;
    }
    return game_of_variant(first_->info().protocol, *variant_);
}

Result<const Rules*> GameChoice::game() const {
    Result<const Rules*> game = game_before_chess960();
    return game && chess960 && *game == coded_game("chess") ? find_game("chess960") : game;
}

std::vector<std::string> GameChoice::variants() const {
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
        // A faulty section's name may have spaces, which would break the list.
        if (std::ranges::count(names, name) == 0 && !name.empty() && name.find_first_of(" \"=") == name.npos)
            names.push_back(name);
    };
    const Protocol protocol = first_->info().protocol;
    for (const ListedGame& game : listed_games()) {
        if (game.protocol != protocol) continue;
        const bool is_renamed = protocol == Protocol::hub && game.file.empty();
        add(is_renamed ? variant_name(*require(find_game(game.name))) : game.name);
        // Clients that check this list know antichess by either name.
        if (game.name == "antichess") add("giveaway");
    }
    for (const Rules* carried : {first_, network_game_}) {
        if (carried) add(variant_name(*carried));
    }
    return names;
}

std::string variant_name(const Rules& rules) {
    const GameInfo& info = rules.info();
    return std::string(info.protocol == Protocol::hub && is_built_in(rules) ? info.protocol_variant
                                                                            : info.name);
}

const Rules* game_of_network(const std::string& net) try {
    return game_of_file(net);
} catch (const InputError&) {
    return nullptr;
}

}  // namespace nihilo
