// The fixed searches behind `bench`. Their node count is a signature of the search and the evaluation:
// it is the same on every platform, and changes whenever either does.
#pragma once

#include "search/engine.h"

namespace nihilo {

inline constexpr int benchmark_depth = 13;
inline constexpr std::size_t benchmark_table_bytes = 4 << 20;

/// The game's sample positions. If it names none: the start, and the early plies of seeded random games.
std::vector<std::unique_ptr<Board>> benchmark_boards(const Rules& rules);

/// Searches each of those from a cleared engine, and returns the nodes.
std::int64_t run_benchmark(Engine& engine, int depth = benchmark_depth);

}  // namespace nihilo
