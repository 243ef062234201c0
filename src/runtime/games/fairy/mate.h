// Mate in one by a drop, which a quiescence search would not see.
#pragma once

#include <optional>

#include "games/fairy/tables.h"

namespace nihilo::fairy {

/// It tries only checks that cannot be blocked, so it may miss one.
std::optional<Move> mating_drop(const Tables& tables, const Position& position);

}  // namespace nihilo::fairy
