#include "search/benchmark.h"

namespace nihilo {

std::vector<std::unique_ptr<Board>> benchmark_boards(const Rules& rules) {
    std::vector<std::unique_ptr<Board>> boards;
    for (const std::string_view position : rules.info().sample_positions) {
        boards.push_back(std::move(*rules.parse(position, Notation::plain)));
    }
    if (!boards.empty()) return boards;

    Random random(1);
    for (const int plies : {0, 4, 8, 16}) {
        Board& board = *boards.emplace_back(rules.start());
        for (int ply = 0; ply < plies; ++ply) {
            if (board.play(random.pick(board.legal_moves())) && board.verdict().over()) board.undo();
        }
    }
    return boards;
}

std::int64_t run_benchmark(Engine& engine, int depth) {
    std::int64_t nodes = 0;
    for (const auto& board : benchmark_boards(engine.rules())) {
        engine.clear();
        nodes += engine.search(*board, {.depth = depth}).nodes;
    }
    return nodes;
}

}  // namespace nihilo
