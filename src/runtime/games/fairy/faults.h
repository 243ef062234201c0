// Rules that cannot be played: those that contradict each other, and those that pass a limit.
#pragma once

#include <optional>

#include "games/fairy/tables.h"

namespace nihilo::fairy {

struct Fault {
    std::string_view key;  ///< Of a rules file: the one to blame.
    std::string cause;
};

std::optional<Fault> find_fault(const Tables& tables);

/// No position that `complete` accepts has more legal moves, nor has any that follows from one.
int most_moves(const Tables& tables);

}  // namespace nihilo::fairy
