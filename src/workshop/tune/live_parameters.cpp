#include "tune/live_parameters.h"

#include <algorithm>

#include "search/benchmark.h"

namespace nihilo {

std::vector<const ParameterInfo*> live_parameters(const Rules& rules, const Evaluation& evaluation,
                                                  const SearchParameters& start, std::int64_t nodes,
                                                  bool on_a_clock, StopToken stop) {
    Engine engine(rules, evaluation, 1 << 18);
    // A soft limit ends with an iteration, so the count of nodes tells whether anything changed.
    const auto signature = [&](const Board& board, const SearchParameters& parameters) {
        stop.check();
        engine.clear();
        engine.set_parameters(parameters);
        return engine.search(board, {.soft_nodes = nodes, .hard_nodes = 8 * nodes}).nodes;
    };
    const std::vector<std::unique_ptr<Board>> boards = benchmark_boards(rules);
    std::vector<std::int64_t> usual(boards.size());
    std::ranges::transform(boards, usual.begin(),
                           [&](const auto& board) { return signature(*board, start); });

    const auto changes_a_search = [&](const ParameterInfo& parameter) {
        for (std::size_t board = 0; board < boards.size(); ++board) {
            for (const int extreme : {parameter.least, parameter.most}) {
                SearchParameters changed = start;
                parameter.set(changed, extreme);
                if (signature(*boards[board], changed) != usual[board]) return true;
            }
        }
        return false;
    };
    std::vector<const ParameterInfo*> live;
    for (const ParameterInfo& parameter : all_search_parameters()) {
        if (parameter.needs_clock ? on_a_clock : changes_a_search(parameter)) live.push_back(&parameter);
    }
    return live;
}

}  // namespace nihilo
