#include "players/outside_game.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "data/game_names.h"
#include "games/definitions/defined_games.h"
#include "players/engine_options.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::string_view rules_option = "variantpath";

std::string_view variant_option(const OutsideEngine& engine) {
    return engine.protocol == Protocol::hub ? "variant" : "UCI_Variant";
}

const DeclaredOption* declared_as(const Greeting& greeting, std::string_view name) {
    const auto found = std::ranges::find(greeting.options, plain_option_name(name),
                                         [](const DeclaredOption& it) { return plain_option_name(it.name); });
    return found == greeting.options.end() ? nullptr : &*found;
}

/// The value that the user gave the option, or null.
const std::string* given_value(const OutsideEngine& engine, std::string_view name) {
    for (const auto& [option, value] : engine.options) {
        if (plain_option_name(option) == plain_option_name(name)) return &value;
    }
    return nullptr;
}

bool needs_rules_file(const Rules& rules, const OutsideEngine& engine, const Greeting& greeting) {
    return !rules.info().definition.empty() && !is_built_in(rules) && declared_as(greeting, rules_option) &&
           !given_value(engine, rules_option) && !given_value(engine, variant_option(engine));
}

bool same_section(const Section& one, const Section& other) {
    return one.name == other.name && one.parent == other.parent &&
           std::ranges::equal(one.settings, other.settings, [](const Setting& left, const Setting& right) {
               return left.key == right.key && left.value == right.value;
           });
}

/// The game's sections, from the oldest, without the built-in ones that they inherit from.
std::vector<Section> own_sections(const Rules& rules) {
    Rulebook book;
    require(book.read(rules.info().definition, rules.info().name));
    std::vector<Section> sections = require(book.definition(book.last().name)).sections;
    const Rulebook built_in = built_in_rulebook();
    const auto is_own = [&](const Section& section) {
        const Section* namesake = built_in.find(section.name);
        return namesake == nullptr || !same_section(*namesake, section);
    };
    sections.erase(sections.begin(), std::find_if(sections.begin(), sections.end() - 1, is_own));
    return sections;
}

/// Fairy-Stockfish ignores a section whose name it knows already, and would play its own game of that name.
void rename_apart(std::vector<Section>& sections, std::vector<std::string> taken) {
    for (std::size_t i = 0; i < sections.size(); ++i) {
        while (std::ranges::count(taken, lower_case(sections[i].name), lower_case) > 0)
            sections[i].name += "-new";
        taken.push_back(sections[i].name);
        if (i > 0) sections[i].parent = sections[i - 1].name;
    }
}

/// The option's value that stands for the game, as the engine spells it.
std::optional<std::string> offered_name(const DeclaredOption& option, const std::string& name,
                                        const Rules& rules) {
    if (option.choices.empty()) return name;
    const auto same = std::ranges::find(option.choices, lower_case(name), lower_case);
    if (same != option.choices.end()) return *same;
    if (!is_built_in(rules)) return std::nullopt;
    for (const std::string& choice : option.choices) {
        const Result<const Rules*> game = game_of_variant(rules.info().protocol, choice);
        if (game && *game == &rules) return choice;
    }
    return std::nullopt;
}

[[noreturn]] void refuse_game(const Rules& rules, const std::string& why) {
    throw InputError(fmt::format("it does not play {}: {}", rules.info().name, why));
}

void name_the_variant(const Rules& rules, const OutsideEngine& engine, Dialect& dialect,
                      const Greeting& greeting, const HandedRules* handed) {
    const GameInfo& info = rules.info();
    const DeclaredOption* option = declared_as(greeting, variant_option(engine));
    if (!option) {
        // An engine for one game declares no variant. That game is seldom one that a rules file defines.
        if (info.definition.empty() || !engine.game_check) return;
        refuse_game(rules,
                    fmt::format("it has no option {}. If that game is its only one, add game-check=false",
                                variant_option(engine)));
    }
    // Chess and shogi need no name, but an engine may have been started with another game.
    const Rules* family = coded_game(info.family);
    const bool is_plain = family && family->info().protocol_variant.empty();
    const bool is_users = !is_built_in(rules);
    if (is_users && !handed && !given_value(engine, rules_option) && engine.game_check) {
        refuse_game(rules,
                    "it takes no rules file. If its own game of that name is the same, add "
                    "game-check=false");
    }
    const std::string name(handed                 ? handed->variant()
                           : is_plain || is_users ? info.family
                                                  : info.protocol_variant);
    if (is_plain && std::ranges::count(option->choices, name) == 0) return;
    const std::optional<std::string> offered = offered_name(*option, name, rules);
    if (offered) return dialect.set_option(option->name, *offered);
    refuse_game(rules,
                handed ? "it did not take the rules file. It may lack the game that they inherit from"
                       : fmt::format("{} is not one of {}", quote(name), fmt::join(option->choices, ", ")));
}

}  // namespace

HandedRules::HandedRules(const Rules& rules, const Greeting& greeting)
    : path_(partial_name(std::filesystem::absolute(std::filesystem::temp_directory_path()) /
                         "nihilo-rules.ini")),
      variant_(rules.info().name) {
    if (greeting.name.starts_with("Nihilo")) {
        write_file(path_, rules.info().definition);
        return;
    }
    std::vector<Section> sections = own_sections(rules);
    const DeclaredOption* variants = declared_as(greeting, "UCI_Variant");
    rename_apart(sections, variants ? variants->choices : std::vector<std::string>{});
    variant_ = sections.back().name;
    std::string text;
    for (const Section& section : sections) {
        text += fmt::format("[{}{}{}]\n", section.name, section.parent.empty() ? "" : ":", section.parent);
        for (const Setting& setting : section.settings) text += setting.key + " = " + setting.value + '\n';
    }
    write_file(path_, text);
}

HandedRules::~HandedRules() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

std::unique_ptr<HandedRules> announce_game(const Rules& rules, const OutsideEngine& engine, Dialect& dialect,
                                           Greeting& greeting, double time_limit) {
    std::unique_ptr<HandedRules> handed;
    if (needs_rules_file(rules, engine, greeting)) handed = std::make_unique<HandedRules>(rules, greeting);
    const std::string* given = given_value(engine, rules_option);
    if (const DeclaredOption* option = declared_as(greeting, rules_option); option && (handed || given)) {
        dialect.set_option(option->name, handed ? handed->path().string() : *given);
        greeting = dialect.greet(time_limit);
    }
    if (!given_value(engine, variant_option(engine)))
        name_the_variant(rules, engine, dialect, greeting, handed.get());
    return handed;
}

void check_keys_are_known(const Rules& rules, const OutsideEngine& engine, const Greeting& greeting,
                          double time_limit, StopToken stop) {
    if (!engine.game_check || !greeting.name.starts_with("Fairy-Stockfish") ||
        !needs_rules_file(rules, engine, greeting)) {
        return;
    }
    const HandedRules handed(rules, greeting);
    Process process(engine.program, stop);
    process.write(fmt::format("check {}\nquit\n", handed.path().string()), time_limit);
    process.finish(time_limit);
    std::vector<std::string_view> complaints = split(process.errors(), '\n');
    std::erase_if(complaints, [](std::string_view line) { return !line.starts_with("Invalid"); });
    if (complaints.empty()) return;
    refuse_game(rules, fmt::format("it would ignore some of the rules, of which it says {}. To play all the "
                                   "same, add game-check=false",
                                   quote(trim(complaints[0]))));
}

}  // namespace nihilo
