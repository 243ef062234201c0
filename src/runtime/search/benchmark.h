// The fixed searches behind `bench`. Their node count is a signature of the search and the evaluation:
// it is the same on every platform, and changes whenever either does.
#pragma once

#include "search/engine.h"

namespace nihilo {

inline constexpr int benchmark_depth = 13;
inline constexpr std::size_t benchmark_table_bytes = 4 << 20;

/// Searches each of the game's sample positions from a cleared engine, and returns the nodes.
std::int64_t run_benchmark(Engine& engine, int depth = benchmark_depth);

}  // namespace nihilo
