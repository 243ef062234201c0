// Static evaluation, and the search as a task.
#include <fmt/core.h>

#include <chrono>
#include <mutex>
#include <tuple>

#include "data/game_list.h"
#include "players/tuning.h"
#include "search/engine.h"
#include "search/levels.h"
#include "search/score_scale.h"
#include "system/machine.h"
#include "system/parallel.h"
#include "task.h"

namespace nihilo::python {
namespace {

void require_game(const Board& board, const Rules& rules) {
    if (&board.rules() == &rules) return;
    throw InputError(fmt::format("the board is of {}, and the engine plays {}",
                                 name_beside(board.rules(), rules), rules.info().name));
}

/// Used only under the interpreter's lock, so it never waits for a search.
struct StaticEvaluator {
    StaticEvaluator(GameHandle game, const Evaluation& evaluation) : engine(game.rules, evaluation, 0) {}

    int evaluate(const Board& board) {
        require_game(board, engine.rules());
        return engine.evaluate(board).value;
    }

    Engine engine;
};

/// Moves, score, displayed score, plies to the end of a proved game, and depth.
using LineTuple = std::tuple<std::vector<std::string>, int, int, std::optional<int>, int>;

LineTuple line_of(const Board& root, const Variation& variation, const ScoreScale& scale) {
    const std::unique_ptr<Board> board = root.clone();
    std::vector<std::string> moves;
    for (const MoveCode move : variation.moves) {
        moves.push_back(board->move_text(move, Notation::plain));
        if (!board->play(move) || board->verdict().over()) break;
    }
    std::optional<int> mate;
    if (is_mate(variation.score))
        mate = plies_to_mate(variation.score).value * (variation.score > draw_score ? 1 : -1);
    return {std::move(moves), variation.score.value, scale.displayed(variation.score).value, mate,
            variation.depth};
}

/// Its tasks take turns.
struct Searcher {
    Searcher(const Rules& rules, const Evaluation& evaluation, std::size_t table_bytes, int threads,
             std::uint64_t first_seed)
        : engine(rules, evaluation, table_bytes, threads),
          scale(rules, evaluation),
          seed(first_seed),
          random(first_seed) {}

    std::unique_lock<std::timed_mutex> wait_for_turn(StopToken stop) {
        std::unique_lock lock(busy, std::defer_lock);
        while (!lock.try_lock_for(std::chrono::milliseconds(20))) stop.check();
        return lock;
    }

    Engine engine;
    ScoreScale scale;
    std::uint64_t seed;
    Random random;
    std::timed_mutex busy;
};

/// One search: what it was asked for, and its link to the caller.
class Search final : public Observer {
public:
    Search(Searcher& searcher, const Board& root, int lines, const TaskContext& context)
        : engine_(searcher.engine), scale_(searcher.scale), root_(root), lines_(lines), context_(context) {}

    const SearchResult& run(const Limits& limits) {
        engine_.prepare(root_, limits, this);
        const SearchResult* result = nullptr;
        run_threads(engine_.threads(), [&](int thread) {
            if (thread > 0) return engine_.assist(thread);
            result = &engine_.search();
        });
        context_.monitor.stop.check();
        if (result->variations.empty()) throw InputError("there is no legal move");
        return *result;
    }

    /// The chosen line, then the best of the others; and the nodes and seconds.
    Parcel describe(const SearchResult& result, const Variation& chosen) const {
        std::vector lines{line_of(root_, chosen, scale_)};
        for (const Variation& other : result.variations) {
            if (&other != &chosen && std::ssize(lines) < lines_)
                lines.push_back(line_of(root_, other, scale_));
        }
        return parcel_of(std::tuple(std::move(lines), result.nodes, stopwatch_.seconds()));
    }

private:
    void poll() override {
        if (context_.monitor.stop.requested()) engine_.stop();
    }
    std::int64_t elapsed_milliseconds() override {
        return static_cast<std::int64_t>(stopwatch_.seconds() * 1000);
    }
    void report(const SearchResult& so_far) override {
        context_.post_finding(describe(so_far, so_far.variations[0]));
    }

    Engine& engine_;
    const ScoreScale& scale_;
    const Board& root_;
    int lines_;
    const TaskContext& context_;
    Stopwatch stopwatch_;
};

std::unique_ptr<Task> start_making_searcher(GameHandle game, const Evaluation& evaluation,
                                            std::uint64_t megabytes, int threads, std::uint64_t seed,
                                            const std::optional<std::string>& tuning) {
    const Rules& rules = game.rules;
    if (const std::uint64_t most = (memory_limit() >> 20) * 3 / 4; megabytes > most) {
        throw InputError(
            fmt::format("hash_mb: {} is more than this machine can spare, which is {}", megabytes, most));
    }
    return start_task([=, &rules](const TaskContext& /*context*/) {
        const auto searcher = std::make_shared<Searcher>(rules, evaluation, megabytes << 20, threads, seed);
        if (tuning) searcher->engine.set_parameters(read_tuning(*tuning).parameters_for(rules));
        return parcel_of(searcher);
    });
}

std::unique_ptr<Task> start_search(const std::shared_ptr<Searcher>& searcher, const Board& board, int depth,
                                   std::int64_t nodes, std::int64_t milliseconds, int level, int lines,
                                   const std::vector<std::string>& moves) {
    require_game(board, searcher->engine.rules());
    require_ongoing(board);
    Limits limits{
        .depth = depth, .hard_nodes = nodes, .hard_milliseconds = milliseconds, .variations = lines};
    for (const std::string& move : moves)
        limits.root_moves.push_back(require(board.parse_typed_move(move), "moves"));
    const Handicap handicap(board.rules().info(), strength_of_level(level));
    handicap.apply(limits);
    return start_task([=, root = std::shared_ptr(board.clone())](const TaskContext& context) {
        const auto turn = searcher->wait_for_turn(context.monitor.stop);
        Search search(*searcher, *root, lines, context);
        const SearchResult& result = search.run(limits);
        return search.describe(result, handicap.choose(result, searcher->random));
    });
}

std::unique_ptr<Task> start_clearing(const std::shared_ptr<Searcher>& searcher) {
    return start_task([searcher](const TaskContext& context) {
        const auto turn = searcher->wait_for_turn(context.monitor.stop);
        searcher->engine.clear();
        searcher->random = Random(searcher->seed);
        return parcel_of(nullptr);
    });
}

}  // namespace

void bind_search(py::module_& module) {
    module.attr("max_depth") = max_depth;
    module.attr("max_level") = max_level;
    module.attr("max_lines") = max_variations;
    module.attr("unlimited") = unlimited;
    py::class_<StaticEvaluator>(module, "Evaluator")
        .def(py::init<GameHandle, const Evaluation&>())
        .def("evaluate", &StaticEvaluator::evaluate);
    py::class_<Searcher, std::shared_ptr<Searcher>>(module, "Searcher")
        .def("search", start_search)
        .def("clear", start_clearing);
    module.def("make_searcher", start_making_searcher);
}

}  // namespace nihilo::python
