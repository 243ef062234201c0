// Opening books: a position on each line, or games as PGN or PDN.
#pragma once

#include "data/game_record.h"

namespace nihilo {

/// A line is a position or `startpos`, and then perhaps `moves` and some moves. Only the first `max_plies`
/// moves of a line or game count. There is at least one opening and none is over, or else an InputError
/// names the file and the line.
std::vector<std::unique_ptr<Board>> read_book(const Path& path, const Rules& rules,
                                              int max_plies = max_game_plies);

}  // namespace nihilo
