// The opening book that `--book` names.
#pragma once

#include "cli/command.h"
#include "data/book.h"

namespace nihilo {

/// Empty without that option. The user is told of any openings that were left out.
Book given_book(const Arguments& arguments, const Rules& rules, int max_plies = max_game_plies);

}  // namespace nihilo
