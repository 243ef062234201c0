// What NET means on the command line: a file, `random`, `material`, `classical` or `default`.
#pragma once

#include <string>

#include "search/evaluation.h"

namespace nihilo {

/// `random` is the same `psq-256` network every time. `default` is the game's built-in network, or else
/// `classical`. Faults are InputErrors.
Evaluation find_evaluation(const std::string& net, const Rules& rules, Foreign foreign = Foreign::refuse);

/// The network files that were compiled into the program.
std::span<const ByteSpan> built_in_networks();

}  // namespace nihilo
