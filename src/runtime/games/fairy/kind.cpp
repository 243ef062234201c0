#include "games/fairy/kind.h"

#include "games/fairy/fairy.h"
#include "games/fairy/faults.h"
#include "games/fairy/judgement.h"
#include "games/rules_of.h"

namespace nihilo::fairy {
namespace {

/// A game's rules, and all that they point to.
struct ChessLikeGame {
    ChessLikeGame(const Definition& definition, Spec spec)
        : tables(std::move(spec)), name(definition.name()), text(definition.text) {}
    ChessLikeGame(const ChessLikeGame&) = delete;
    ChessLikeGame& operator=(const ChessLikeGame&) = delete;

    Tables tables;
    std::string name;
    std::string text;
    GameInfo info{.name = name,
                  .title = tables.spec.title,
                  .record_variant = tables.spec.record_variant,
                  .definition = text};
    RulesOf<Fairy> rules{Fairy{tables, info}};
};

}  // namespace

[[gnu::cold]] Result<std::shared_ptr<const Rules>> compile(const Definition& definition) {
    Result<Spec> spec = read_spec(definition);
    if (!spec) return spec.error();
    const auto game = std::make_shared<ChessLikeGame>(definition, std::move(*spec));
    Tables& tables = game->tables;
    if (const std::optional<Fault> fault = find_fault(tables)) {
        return fault->key.empty() ? definition.sections.back().error(fault->cause)
                                  : blame(definition, fault->key, fault->cause);
    }

    const Result<Position> start = complete(tables, tables.spec.start);
    if (!start) return blame(definition, "startFen", start.error().message);
    tables.start = *start;
    if (const Verdict at_once = verdict(tables, {&tables.start, 1}); at_once.over())
        return blame(definition, "startFen", "the game is over at the start: " + std::string(at_once.reason));
    tables.traits.quiescence_plies = quiescence_plies(tables);
    return std::shared_ptr<const Rules>(game, &game->rules);
}

}  // namespace nihilo::fairy
