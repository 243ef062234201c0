// `go perft`: counts the sequences of moves of some length, which is how two move generators are compared.
#pragma once

#include <functional>
#include <optional>

#include "protocols/thinking.h"

namespace nihilo {

/// Reports the count that begins with each legal move, and gives their sum. Only `stop` ends it early, and
/// then there is no sum. `depth` is at least 1.
std::optional<std::uint64_t> divided_perft(const Board& root, int depth, Client& client,
                                           const std::function<void(MoveCode, std::uint64_t)>& report);

}  // namespace nihilo
