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

/// How a game is saved. The texts are literals, and so end in a zero.
struct RecordStyle {
    int format;
    const char* variant;
    const char* results[3];
};

EXPORT("nihilo_record_style") void record_style(int game, RecordStyle* style) {
    const GameInfo& info = all_games()[game]->info();
    const auto result = [&](Outcome outcome) { return info.result_texts[static_cast<int>(outcome)].data(); };
    *style = {static_cast<int>(info.record_format),
              info.record_variant.data(),
              {result(Outcome::first_wins), result(Outcome::second_wins), result(Outcome::draw)}};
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
