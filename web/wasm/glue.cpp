// What the npm package needs beside the C interface.
#include "capi/handle.h"

using namespace nihilo;

#define IMPORT(name) extern "C" __attribute__((import_module("host"), import_name(name)))
#define EXPORT(name) extern "C" __attribute__((export_name(name)))

IMPORT("clock") int64_t host_clock(void* context);
IMPORT("progress") void host_progress(void* context, const nihilo_result* so_far);

/// JavaScript cannot make a C function pointer, so this search takes its callbacks from the module's imports.
EXPORT("nihilo_search_with_host")
nihilo_status search_with_host(nihilo_engine* engine, int64_t nodes, int64_t milliseconds, int depth,
                               int strength, int variations, nihilo_result* result) {
    const nihilo_limits limits{.nodes = nodes,
                               .milliseconds = milliseconds,
                               .depth = depth,
                               .clock = host_clock,
                               .progress = host_progress,
                               .strength = strength,
                               .variations = variations};
    return nihilo_search(engine, &limits, result);
}

namespace {

/// The texts of the package's `Game`, in the order of its fields.
using Description = std::array<const char*, 11>;

/// It lasts until the next one is made.
const Description* describe(const GameInfo& info, std::string_view own_rules) {
    constexpr std::array<std::string_view, 3> formats{"pgn", "pdn", "csa"};
    const auto result = [&](Outcome outcome) { return info.result_texts[static_cast<int>(outcome)]; };
    static std::vector<std::string> texts;
    static Description description;
    texts.clear();
    for (const std::string_view text :
         {info.name, info.family, info.title, info.side_names[0], info.side_names[1],
          formats[static_cast<int>(info.record_format)], info.record_variant, result(Outcome::first_wins),
          result(Outcome::second_wins), result(Outcome::draw), own_rules}) {
        texts.emplace_back(text);
    }
    for (std::size_t field = 0; field < description.size(); ++field)
        description[field] = texts[field].c_str();
    return &description;
}

}  // namespace

/// Null past the last.
EXPORT("nihilo_describe_built_in_game") const Description* describe_built_in_game(std::size_t index) {
    const std::vector<std::string_view> names = game_names();
    if (index >= names.size()) return nullptr;
    const Result<OwnedRules> rules = own_game(names[index]);
    return rules ? describe((*rules)->info(), {}) : nullptr;
}

/// A game that has both the name and the rules of a built-in one is that game.
EXPORT("nihilo_describe_game") const Description* describe_game(const nihilo_engine* engine) {
    const GameInfo& info = engine->rules().info();
    const Result<OwnedRules> namesake = own_game(info.name);
    if (namesake && (*namesake)->info().name == info.name && suits(info.label(), **namesake))
        return describe((*namesake)->info(), {});
    return describe(info, info.definition);
}

EXPORT("nihilo_record_position") const char* record_position(nihilo_engine* engine) {
    engine->lent.position = engine->board->position_text(Notation::record);
    return engine->lent.position.c_str();
}

EXPORT("nihilo_set_record_position")
nihilo_status set_record_position(nihilo_engine* engine, const char* text) {
    const auto board = engine->rules().parse(text, Notation::record);
    if (!board) return engine->fail(NIHILO_BAD_POSITION, board.error().message);
    return nihilo_set_position(engine, (*board)->position_text(Notation::plain).c_str());
}

/// Sets aside the verdict on this position, if there is one and a move can still be made.
EXPORT("nihilo_play_on") bool play_on(nihilo_engine* engine) {
    if (!engine->verdict.over() || engine->board->legal_moves().empty()) return false;
    engine->verdict = {};
    return true;
}
