// The C interface: the library's games, and making an engine and giving it a network.
#include <cstdlib>

#include "capi/handle.h"
#include "nnue/network_file.h"

using namespace nihilo;

namespace {

constexpr std::size_t default_table_bytes = 1 << 20;
/// More than an engine needs beside its table and its network.
constexpr std::size_t working_bytes = 4 << 20;

/// Without exceptions a failed `new` ends the program, so the sizes that a caller chooses are tried first.
bool has_room_for(std::size_t bytes) {
    if (bytes > PTRDIFF_MAX - working_bytes) return false;
    void* volatile trial = std::malloc(bytes + working_bytes);  // Volatile, or the compiler drops the call.
    const bool found = trial != nullptr;
    std::free(trial);
    return found;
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
        const auto text = [](std::string_view literal) { return literal.data(); };  // Literals end in a zero.
        std::vector<nihilo_game> list;
        for (const Rules* rules : all_games()) {
            const GameInfo& info = rules->info();
            list.push_back({text(info.name),
                            text(info.family),
                            text(info.title),
                            {text(info.side_names[0]), text(info.side_names[1])}});
        }
        return list;
    }();
    return index >= 0 && index < std::ssize(games) ? &games[index] : nullptr;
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
    }
    return "an unknown status";
}

nihilo_status nihilo_create(const char* game, size_t table_bytes, nihilo_engine** engine) {
    if (!engine) return NIHILO_BAD_ARGUMENT;
    *engine = nullptr;
    if (!game) return NIHILO_BAD_ARGUMENT;
    const Result<const Rules*> rules = find_game(game);
    if (!rules) return NIHILO_UNKNOWN_GAME;
    if (table_bytes == 0) table_bytes = default_table_bytes;
    if (!has_room_for(table_bytes)) return NIHILO_OUT_OF_MEMORY;
    *engine = new nihilo_engine(**rules, table_bytes);
    return NIHILO_OK;
}

void nihilo_destroy(nihilo_engine* engine) {
    delete engine;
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
