#include "games/definitions/defined_games.h"

#include <algorithm>

#include "core/text.h"
#include "games/definitions/kinds.h"
#include "games/names.h"

namespace nihilo {
namespace {

/// Without any kind, no call reaches the reader, and the linker leaves it out.
constexpr bool reads_rules = !game_kinds.empty();

Error cannot_read_rules() {
    return {"this build cannot read rules files; build it with `rules` among NIHILO_GAMES"};
}

OwnedRules unowned(const Rules* rules) {
    return {OwnedRules(), rules};
}

/// A stored definition holds all its ancestors, so it means the same even if the built-in sections change.
Result<Definition> read_definition(std::string_view text) {
    Rulebook book;
    if (Problem problem = book.read(text, "the stored rules")) return *problem;
    return book.definition(book.last().name);
}

Result<OwnedRules> compile_if_read(const Result<Definition>& definition) {
    return definition ? compile_game(*definition) : definition.error();
}

}  // namespace

std::span<const std::string_view> defined_games() {
    return defined_game_names;
}

Rulebook built_in_rulebook() {
    Rulebook book;
    for (const GameKind& kind : game_kinds) book.read(kind.built_in_sections(), "the built-in rules");
    return book;
}

const GameKind* kind_of(const Definition& definition) {
    const GameKind* found = nullptr;
    for (const GameKind& kind : game_kinds) {
        if (!kind.recognises) found = &kind;
        if (kind.recognises && kind.recognises(definition.sections.front())) return &kind;
    }
    return found;
}

Result<OwnedRules> compile_game(const Definition& definition) {
    if (const GameKind* kind = kind_of(definition)) return kind->compile(definition);
    return definition.sections.back().error("this build cannot play that kind of game; see NIHILO_GAMES");
}

Result<OwnedRules> compile_game(std::string_view text, std::string_view name, std::string_view source) {
    if (!reads_rules) return cannot_read_rules();
    Rulebook book = built_in_rulebook();
    if (Problem problem = book.read(text, source)) return *problem;
    if (name.empty()) name = book.last().name;
    const std::vector<std::string> names = book.names(book.files() - 1);
    if (std::find(names.begin(), names.end(), name) == names.end())
        return Error{std::string(source) + ": there is no section named " + quote(name)};
    return compile_if_read(book.definition(name));
}

Result<std::vector<std::string>> section_names(std::string_view text, std::string_view source) {
    if (!reads_rules) return cannot_read_rules();
    Rulebook book;
    if (Problem problem = book.read(text, source)) return *problem;
    return book.names();
}

Result<OwnedRules> own_game(std::string_view name) {
    const Result<std::string_view> known = match_game_name(name, game_names());
    if (!known) return known.error();
    if (const Rules* rules = coded_game(*known); rules || !reads_rules) return unowned(rules);
    return compile_if_read(built_in_rulebook().definition(*known));
}

Result<OwnedRules> recorded_game(GameLabel label) {
    if (label.definition.empty()) {
        if (const Rules* rules = coded_game(label.name)) return unowned(rules);
        return Error{"unknown game " + quote(label.name) +
                     ": this build lacks it, and the file has no rules"};
    }
    if (!reads_rules) return cannot_read_rules();
    return compile_if_read(read_definition(label.definition));
}

bool same_definition(std::string_view one, std::string_view other) {
    if (!reads_rules || one == other) return one == other;
    const Result<Definition> first = read_definition(one);
    const Result<Definition> second = read_definition(other);
    const GameKind* kind = first ? kind_of(*first) : nullptr;
    return kind && second && kind == kind_of(*second) && kind->same_rules(*first, *second);
}

}  // namespace nihilo
