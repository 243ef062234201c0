// The C interface: the library's games, and making an engine and giving it a network.
#include <cstdlib>

#include "capi/handle.h"
#include "nnue/network_file.h"

using namespace nihilo;

namespace {

constexpr std::size_t default_table_bytes = 1 << 20;
/// More than an engine needs beside its table and its network, in a chess-like game from a rules file.
constexpr std::size_t working_bytes = 9 << 20;

/// Without exceptions a failed `new` ends the program, so the sizes that a caller chooses are tried first.
bool has_room_for(std::size_t bytes) {
    if (bytes > PTRDIFF_MAX - working_bytes) return false;
    void* volatile trial = std::malloc(bytes + working_bytes);  // Volatile, or the compiler drops the call.
    const bool found = trial != nullptr;
    std::free(trial);
    return found;
}

/// What messages call the text of a rules file.
constexpr std::string_view rules_source = "rules";

/// A caller's room for text, if any.
struct TextBuffer {
    char* start = nullptr;
    std::size_t size = 0;

    void write(std::string_view text) const {
        if (!start || size == 0) return;
        std::size_t end = std::min(text.size(), size - 1);
        while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;  // Not inside a character.
        start[text.copy(start, end)] = '\0';
    }

    nihilo_status fail(nihilo_status status, std::string_view cause = {}) const {
        write(cause.empty() ? nihilo_status_text(status) : cause);
        return status;
    }
};

nihilo_status make_engine(const OwnedRules& rules, std::size_t table_bytes, nihilo_engine** engine,
                          TextBuffer cause) {
    if (table_bytes == 0) table_bytes = default_table_bytes;
    if (!has_room_for(table_bytes)) return cause.fail(NIHILO_OUT_OF_MEMORY);
    *engine = new nihilo_engine(rules, table_bytes);
    return NIHILO_OK;
}

void use_evaluation(nihilo_engine& engine, const Evaluation& evaluation) {
    engine.evaluation = evaluation;
    engine.scale = ScoreScale(engine.rules(), evaluation);
    engine.found = nullptr;
    engine.search.set_evaluation(evaluation);
}

}  // namespace

const char* nihilo_version() {
    return NIHILO_VERSION;
}

const nihilo_game* nihilo_game_at(int index) {
    static const auto games = [] {
        std::vector<std::unique_ptr<GameNames>> list;
        for (const std::string_view name : game_names()) {
            if (const auto rules = own_game(name))
                list.push_back(std::make_unique<GameNames>((*rules)->info()));
        }
        return list;
    }();
    return index >= 0 && index < std::ssize(games) ? &games[index]->game() : nullptr;
}

const char* nihilo_status_text(nihilo_status status) {
    switch (status) {
        case NIHILO_OK: return "no error";
        case NIHILO_BAD_ARGUMENT: return "an argument is missing or out of range";
        case NIHILO_UNKNOWN_GAME: return "this build has no game of that name";
        case NIHILO_BAD_NETWORK: return "the network is damaged, or is for another game";
        case NIHILO_BAD_POSITION: return "the position is not valid";
        case NIHILO_BAD_MOVE: return "the move is not legal";
        case NIHILO_GAME_OVER: return "the game is over";
        case NIHILO_OUT_OF_MEMORY: return "there is not enough memory";
        case NIHILO_BUSY: return "the engine is searching";
        case NIHILO_BAD_RULES: return "the rules are not valid, or this build cannot read them";
    }
    return "an unknown status";
}

nihilo_status nihilo_create(const char* game, size_t table_bytes, nihilo_engine** engine) {
    if (!engine) return NIHILO_BAD_ARGUMENT;
    *engine = nullptr;
    if (!game) return NIHILO_BAD_ARGUMENT;
    const Result<OwnedRules> rules = own_game(game);
    return rules ? make_engine(*rules, table_bytes, engine, {}) : NIHILO_UNKNOWN_GAME;
}

nihilo_status nihilo_create_from_rules(const char* rules, const char* game, size_t table_bytes,
                                       nihilo_engine** engine, char* error, size_t error_size) {
    const TextBuffer cause{error, error_size};
    if (engine) *engine = nullptr;
    if (!engine || !rules) return cause.fail(NIHILO_BAD_ARGUMENT);
    const Result<OwnedRules> compiled = compile_game(rules, game ? game : "", rules_source);
    if (!compiled) return cause.fail(NIHILO_BAD_RULES, compiled.error().message);
    return make_engine(*compiled, table_bytes, engine, cause);
}

nihilo_status nihilo_create_from_network(const void* bytes, size_t size, size_t table_bytes,
                                         nihilo_engine** engine, char* error, size_t error_size) {
    const TextBuffer cause{error, error_size};
    if (engine) *engine = nullptr;
    if (!engine || (!bytes && size > 0)) return cause.fail(NIHILO_BAD_ARGUMENT);
    if (!has_room_for(size)) return cause.fail(NIHILO_OUT_OF_MEMORY);
    Result<Network> network = load_network({static_cast<const std::uint8_t*>(bytes), size});
    if (!network) return cause.fail(NIHILO_BAD_NETWORK, network.error().message);
    const Result<OwnedRules> rules = recorded_game(network->label());
    if (!rules) {
        return cause.fail(network->definition.empty() ? NIHILO_UNKNOWN_GAME : NIHILO_BAD_RULES,
                          "the network's game cannot be played: " + rules.error().message);
    }
    const Result<Evaluation> evaluation = evaluation_by(std::move(*network), **rules);
    if (!evaluation) return cause.fail(NIHILO_BAD_NETWORK, evaluation.error().message);
    const nihilo_status status = make_engine(*rules, table_bytes, engine, cause);
    if (status == NIHILO_OK) use_evaluation(**engine, *evaluation);
    return status;
}

nihilo_status nihilo_section_names(const char* rules, char* names, size_t names_size, char* error,
                                   size_t error_size) {
    const TextBuffer cause{error, error_size};
    if (!rules || !names) return cause.fail(NIHILO_BAD_ARGUMENT);
    const Result<std::vector<std::string>> sections = section_names(rules, rules_source);
    if (!sections) return cause.fail(NIHILO_BAD_RULES, sections.error().message);
    std::string text;
    for (const std::string& name : *sections) text += name + "\n";
    if (text.size() >= names_size) return cause.fail(NIHILO_BAD_ARGUMENT, "the names need more room");
    TextBuffer{names, names_size}.write(text);
    return NIHILO_OK;
}

void nihilo_destroy(nihilo_engine* engine) {
    delete engine;
}

const nihilo_game* nihilo_engine_game(const nihilo_engine* engine) {
    return &engine->names.game();
}

const char* nihilo_engine_rules(const nihilo_engine* engine) {
    return engine->definition.c_str();
}

const char* nihilo_last_error(const nihilo_engine* engine) {
    return engine ? engine->error.c_str() : "there is no engine";
}

nihilo_status nihilo_load_network(nihilo_engine* engine, const void* bytes, size_t size) {
    if (engine->searching) return engine->refuse_as_busy();
    if (!bytes && size > 0) return engine->fail(NIHILO_BAD_ARGUMENT, "the network's bytes are NULL");
    if (!has_room_for(size)) return engine->fail(NIHILO_OUT_OF_MEMORY, "there is no room for the network");
    Result<Network> network = load_network({static_cast<const std::uint8_t*>(bytes), size});
    if (!network) return engine->fail(NIHILO_BAD_NETWORK, network.error().message);
    const Result<Evaluation> evaluation = evaluation_by(std::move(*network), engine->rules());
    if (!evaluation) return engine->fail(NIHILO_BAD_NETWORK, evaluation.error().message);
    use_evaluation(*engine, *evaluation);
    return NIHILO_OK;
}

nihilo_status nihilo_unload_network(nihilo_engine* engine) {
    if (engine->searching) return engine->refuse_as_busy();
    use_evaluation(*engine, {});
    return NIHILO_OK;
}

const char* nihilo_evaluation_name(nihilo_engine* engine) {
    const auto& network = engine->evaluation.network;
    engine->lent.evaluation_name = network ? to_string(network->architecture) : "classical";
    return engine->lent.evaluation_name.c_str();
}

nihilo_status nihilo_reset(nihilo_engine* engine, uint64_t seed) {
    if (engine->searching) return engine->refuse_as_busy();
    engine->search.clear();
    engine->random = Random(seed);
    return NIHILO_OK;
}
