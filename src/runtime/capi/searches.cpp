// The C interface: evaluating, searching and the benchmark.
#include "capi/handle.h"
#include "core/text.h"
#include "games/calibration.h"
#include "search/benchmark.h"
#include "search/levels.h"

using namespace nihilo;

static_assert(NIHILO_MAX_LEVEL == max_level && NIHILO_MAX_DEPTH == max_depth &&
              NIHILO_MAX_LINE >= max_ply.value && NIHILO_MAX_VARIATIONS == max_variations);
static_assert(NIHILO_MIN_STRENGTH == min_strength.value && NIHILO_FULL_STRENGTH == full_strength.value);

namespace {

nihilo_result result_of(const nihilo_engine& engine, const Variation& variation) {
    nihilo_result result{
        .nodes = engine.found->nodes, .depth = variation.depth, .score = variation.score.value};
    nihilo_outlook_of(&engine, result.score, &result.outlook);
    if (is_mate(variation.score)) {
        result.plies_to_end = plies_to_mate(variation.score).value * (variation.score > draw_score ? 1 : -1);
    }
    for (const MoveCode move : variation.moves) {
        result.line[result.line_length++] = static_cast<nihilo_move>(move);
    }
    return result;
}

class Callbacks final : public Observer {
public:
    Callbacks(const nihilo_limits& limits, nihilo_engine& engine)
        : limits_(limits), engine_(engine), start_(now()) {}

    void poll() override {
        if (limits_.should_stop && limits_.should_stop(limits_.context) != 0) engine_.search.stop();
    }

    std::int64_t elapsed_milliseconds() override { return now() - start_; }

    void report(const SearchResult& so_far) override {
        if (!limits_.progress) return;
        engine_.found = &so_far;
        const nihilo_result result = result_of(engine_, so_far.variations[0]);
        limits_.progress(limits_.context, &result);
    }

private:
    std::int64_t now() const { return limits_.clock ? limits_.clock(limits_.context) : 0; }

    nihilo_limits limits_;
    nihilo_engine& engine_;
    std::int64_t start_;
};

Problem check_range(const char* field, std::int64_t value, std::int64_t most = unlimited) {
    if (value >= 0 && value <= most) return std::nullopt;
    return Error{std::string(field) + " is " + std::to_string(value) + ", and must not be " +
                 (value < 0 ? "negative" : "above " + std::to_string(most))};
}

Result<Limits> limits_of(const nihilo_limits& asked) {
    for (const Problem& problem :
         {check_range("nodes", asked.nodes), check_range("milliseconds", asked.milliseconds),
          check_range("depth", asked.depth, max_depth), check_range("level", asked.level, max_level),
          check_range("strength", asked.strength, full_strength.value),
          check_range("variations", asked.variations, max_variations)}) {
        if (problem) return *problem;
    }
    if (asked.milliseconds > 0 && !asked.clock) return Error{"a limit in milliseconds needs a clock"};
    if (asked.strength > 0 && asked.level > 0) return Error{"give a level or a strength, not both"};
    if (asked.strength > 0 && asked.strength < min_strength.value)
        return Error{"strength is " + std::to_string(asked.strength) + ", and level 1 is a strength of 100"};

    Limits limits;
    if (asked.depth > 0) limits.depth = asked.depth;
    if (asked.nodes > 0) limits.hard_nodes = asked.nodes;
    if (asked.milliseconds > 0) limits.hard_milliseconds = asked.milliseconds;
    if (asked.variations > 0) limits.variations = asked.variations;
    return limits;
}

Strength strength_of(const nihilo_limits& asked) {
    if (asked.strength > 0) return Strength(asked.strength);
    return asked.level > 0 ? strength_of_level(asked.level) : full_strength;
}

Problem use_kernels(Evaluation& evaluation, std::string_view name) {
    if (!evaluation.network) return Error{"the classical evaluation uses no kernels"};
    for (const Kernels* kernels : kernels_for(evaluation.network->architecture.width)) {
        if (kernels->name != name) continue;
        evaluation.kernels = kernels;
        return std::nullopt;
    }
    return Error{"the kernels " + quote(name) + " cannot run this network on this processor"};
}

}  // namespace

nihilo_status nihilo_evaluate(nihilo_engine* engine, int* score) {
    if (engine->searching) return engine->refuse_as_busy();
    *score = engine->search.evaluate(*engine->board).value;
    return NIHILO_OK;
}

void nihilo_outlook_of(const nihilo_engine* engine, int score, nihilo_outlook* outlook) {
    const Score within_range = std::clamp(Score(score), -mate_score, mate_score);
    const Chances chances = engine->scale.chances(within_range);
    *outlook = {engine->scale.displayed(within_range).value, chances.win, chances.draw, chances.loss,
                engine->scale.expected_result(within_range)};
}

nihilo_status nihilo_search(nihilo_engine* engine, const nihilo_limits* limits, nihilo_result* result) {
    if (engine->searching) return engine->refuse_as_busy();
    if (!limits || !result) return engine->fail(NIHILO_BAD_ARGUMENT, "the limits or the result are NULL");
    Result<Limits> checked = limits_of(*limits);
    if (!checked) return engine->fail(NIHILO_BAD_ARGUMENT, checked.error().message);
    if (engine->verdict.over()) return engine->refuse_finished_game();

    engine->found = nullptr;
    engine->variations = checked->variations;
    const Handicap handicap(engine->rules().info(), strength_of(*limits));
    handicap.apply(*checked);

    Callbacks callbacks(*limits, *engine);
    engine->search.prepare(*engine->board, *checked, &callbacks);
    engine->searching = true;  // Only now, since `prepare` clears any earlier stop.
    engine->found = &engine->search.search();
    engine->searching = false;

    *result = result_of(*engine, handicap.choose(*engine->found, engine->random));
    return NIHILO_OK;
}

int nihilo_variation(const nihilo_engine* engine, int index, nihilo_result* result) {
    const int count = engine->found ? std::min(engine->variations, engine->found->variations.size()) : 0;
    if (index < 0 || index >= count) return 0;
    *result = result_of(*engine, engine->found->variations[index]);
    return 1;
}

int nihilo_stop(nihilo_engine* engine) {
    if (!engine->searching) return 0;
    engine->search.stop();
    return 1;
}

int nihilo_rating(const nihilo_engine* engine, int strength) {
    return rating_at(engine->rules().info(), Strength(strength));
}

int nihilo_strength_for_rating(const nihilo_engine* engine, int rating) {
    const GameInfo& game = engine->rules().info();
    return game.calibration->is_rated() ? strength_for_rating(game, rating).value : 0;
}

const char* nihilo_kernels_at(int index) {
    const auto sets = available_kernels();
    return index >= 0 && index < std::ssize(sets) ? sets[index]->name : nullptr;
}

nihilo_status nihilo_bench(nihilo_engine* engine, int depth, const char* kernels, int64_t* nodes) {
    Evaluation evaluation = engine->evaluation;
    Problem problem = check_range("depth", depth, max_depth);
    if (!problem && kernels) problem = use_kernels(evaluation, kernels);
    if (problem) return engine->fail(NIHILO_BAD_ARGUMENT, problem->message);

    Engine fresh(engine->rules(), evaluation, benchmark_table_bytes);
    *nodes = run_benchmark(fresh, depth > 0 ? depth : benchmark_depth);
    return NIHILO_OK;
}
