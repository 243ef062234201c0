#include "data/game_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/text.h"
#include "games/definitions/defined_games.h"
#include "games/names.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

class KnownGames {
public:
    std::vector<std::string> add(std::string_view text, const std::string& source) {
        require(book().read(text, source));
        sections_ = book().names(built_in_files_);
        return book().names(book().files() - 1);
    }

    Result<const Rules*> look_up(std::string_view wanted) {
        std::vector<std::string_view> names(sections_.begin(), sections_.end());
        for (const std::string_view name : game_names()) names.push_back(name);
        for (const auto& [name, rules] : carried_) names.emplace_back(name);
        const Result<std::string_view> name = match_game_name(wanted, names);
        if (!name) return book().find(wanted) ? only_a_parent(wanted) : name.error();
        if (is_section(*name)) return compile_section(*name);
        const auto carried = carried_.find(*name);
        return carried == carried_.end() ? find_game(*name) : carried->second;
    }

    Result<const Rules*> stored(GameLabel label) {
        const bool is_named = is_section(label.name) || std::ranges::count(game_names(), label.name) > 0;
        if ((is_named || carried_.contains(label.name)) && !label.definition.empty()) {
            Result<const Rules*> named = look_up(label.name);
            if (named && suits(label, **named)) return named;
        }
        if (label.definition.empty()) {
            const Result<OwnedRules> coded = recorded_game(label);
            return coded ? Result<const Rules*>(coded->get()) : coded.error();
        }
        Result<const Rules*> rules = compile_once(label.definition, [&] { return recorded_game(label); });
        if (rules && (*rules)->info().name != label.name)
            return Error{"the stored rules are not those of " + quote(label.name)};
        if (rules && !is_named) carried_[std::string(label.name)] = *rules;
        return rules;
    }

    std::vector<ListedGame> list() {
        std::vector<ListedGame> games;
        for (const std::string_view name : game_names()) {
            const Rules* coded = coded_game(name);
            if (!is_section(name))
                games.push_back({std::string(name), coded ? coded->info().protocol : protocol_of(name)});
        }
        for (const std::string& name : sections_)
            games.push_back({name, protocol_of(name), book().find(name)->source});
        return games;
    }

private:
    Rulebook& book() {
        if (!book_) {
            book_ = built_in_rulebook();
            built_in_files_ = book_->files();
        }
        return *book_;
    }

    bool is_section(std::string_view name) const { return std::ranges::count(sections_, name) > 0; }

    Error only_a_parent(std::string_view name) {
        if (const Result<const Rules*> rules = compile_section(name); !rules)
            return {quote(name) + " cannot be played: " + rules.error().message};
        return {
            fmt::format("{0} is built in only as a parent. To play it, write the line [my{1}:{1}] in a file, "
                        "and give that as --rules FILE",
                        quote(name), name)};
    }

    Protocol protocol_of(std::string_view section) {
        const Result<Definition> definition = book().definition(section);
        const GameKind* kind = definition ? kind_of(*definition) : nullptr;
        return kind != nullptr ? kind->protocol : Protocol::uci;
    }

    Result<const Rules*> compile_section(std::string_view name) {
        const Result<Definition> definition = book().definition(name);
        if (!definition) return definition.error();
        return compile_once(definition->text, [&] { return compile_game(*definition); });
    }

    template <class Compile>
    Result<const Rules*> compile_once(std::string_view text, Compile compile) {
        if (const auto found = compiled_.find(text); found != compiled_.end()) return found->second.get();
        const Result<OwnedRules> rules = compile();
        if (!rules) return rules.error();
        return compiled_.emplace(text, *rules).first->second.get();
    }

    std::optional<Rulebook> book_;  ///< Most commands never need it.
    int built_in_files_ = 0;
    std::vector<std::string> sections_;                         ///< The names of the user's.
    std::map<std::string, OwnedRules, std::less<>> compiled_;   ///< By definition.
    std::map<std::string, const Rules*, std::less<>> carried_;  ///< By name, where no other game has it.
};

std::mutex known_games_mutex;

KnownGames& known_games() {
    static KnownGames games;
    return games;
}

}  // namespace

std::vector<std::string> add_rules_file(const Path& path) {
    // UTF-32 takes four bytes for each one that the limit counts. Anything larger is refused unread.
    if (InputFile(path).size() > 4 * max_rules_file_bytes) {
        throw InputError(
            fmt::format("{}: a rules file may have at most {} bytes", path.string(), max_rules_file_bytes));
    }
    return add_rules_text(read_text(path), path.string());
}

std::vector<std::string> add_rules_text(std::string_view text, const std::string& source) {
    const std::scoped_lock lock(known_games_mutex);
    return known_games().add(text, source);
}

Result<const Rules*> look_up_game(std::string_view name) {
    const std::scoped_lock lock(known_games_mutex);
    return known_games().look_up(name);
}

Result<const Rules*> stored_game(GameLabel label) {
    const std::scoped_lock lock(known_games_mutex);
    return known_games().stored(label);
}

std::string name_beside(const Rules& game, const Rules& other) {
    const std::string_view name = game.info().name;
    return fmt::format("{}{}", name == other.info().name ? "other rules under the name " : "", name);
}

std::string this_and_not_that(GameLabel found, const Rules& wanted) {
    if (found.name == wanted.info().name) return fmt::format("other rules under the name {}", found.name);
    return fmt::format("{}, not {}", found.name, wanted.info().name);
}

std::string this_and_not_that(const Rules& found, const Rules& wanted) {
    return this_and_not_that({found.info().name, found.info().definition}, wanted);
}

std::vector<ListedGame> listed_games() {
    const std::scoped_lock lock(known_games_mutex);
    return known_games().list();
}

}  // namespace nihilo
