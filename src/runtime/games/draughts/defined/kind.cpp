#include "games/draughts/defined/kind.h"

#include <tuple>

#include "games/draughts/defined/read_variant.h"
#include "games/draughts/draughts.h"
#include "games/rules_of.h"

namespace nihilo::draughts {
namespace {

/// A game's rules, and all that they point to.
struct DefinedGame {
    DefinedGame(const Definition& definition, KeyReader& keys)
        : variant(read_variant(keys)),
          name(definition.name()),
          title(keys.label("title", name)),
          game_type(keys.label("recordVariant", name)),
          hub_name(keys.label("hubName", name)),
          text(definition.text) {
        if (hub_name != name && hub_name.find_first_of(" \"=") != std::string::npos)
            keys.refuse("hubName", "expected one word");
        info.protocol_variant = hub_name;
        info.definition = text;
        if (variant.black_starts) info.side_names = {"Black", "White"};
        if (keys.number("winPoints", 1, 1, 2) == 2) info.result_texts = two_point_results;
    }
    DefinedGame(const DefinedGame&) = delete;
    DefinedGame& operator=(const DefinedGame&) = delete;

    Variant variant;
    std::string name;
    std::string title;
    std::string game_type;
    std::string hub_name;
    std::string text;
    GameInfo info = describe(name, title, game_type, {});
    RulesOf<Draughts> rules{Draughts{info, variant}};
};

auto how_pieces_move(const Variant& variant) {
    return std::tie(variant.men_capture_backwards, variant.men_capture_kings, variant.orthogonal_captures,
                    variant.removes_at_once, variant.flying_kings, variant.kings_turn_back, variant.landing,
                    variant.crowning, variant.priority, variant.king_run_limit);
}

auto how_games_end(const Variant& variant) {
    return std::tie(variant.goal, variant.reversible_limit, variant.repetitions, variant.endings,
                    variant.kings_against_king);
}

auto board_of(const Variant& variant) {
    const Grid& grid = variant.grid;
    return std::tuple(grid.files, grid.ranks, grid.diagonal, grid.holds(0, 0), variant.black_starts);
}

}  // namespace

[[gnu::cold]] bool recognises(const Section& oldest) {
    return std::any_of(oldest.settings.begin(), oldest.settings.end(),
                       [](const Setting& setting) { return is_draughts_key(setting.key); });
}

[[gnu::cold]] Result<std::shared_ptr<const Rules>> compile(const Definition& definition) {
    KeyReader keys(definition);
    const auto game = std::make_shared<const DefinedGame>(definition, keys);
    if (keys.problem()) return *keys.problem();
    return std::shared_ptr<const Rules>(game, &game->rules);
}

[[gnu::cold]] bool same_rules(const Definition& one, const Definition& other) {
    KeyReader first_keys(one);
    KeyReader second_keys(other);
    const Variant first = read_variant(first_keys);
    const Variant second = read_variant(second_keys);
    return !first_keys.problem() && !second_keys.problem() && board_of(first) == board_of(second) &&
           first.start.repeats(second.start) && how_pieces_move(first) == how_pieces_move(second) &&
           how_games_end(first) == how_games_end(second);
}

}  // namespace nihilo::draughts
