// Saves a game of `nihilo play` as PGN, PDN or CSA, and loads one from any such file.
#pragma once

#include "games/rules.h"
#include "system/files.h"

namespace nihilo {

/// Unless it may replace anything, it replaces only an earlier save of the same game, to which nothing has
/// been added. Faults are InputErrors.
void save_game(const Path& path, const Board& board, Side person, double level, Existing existing);

struct LoadedGame {
    std::unique_ptr<Board> board;  ///< With the main line played.
    Side person = Side::first;     ///< As when `save_game` wrote it. In any other game, the side to move.
    std::string note;              ///< Sentences for the user, which say what was loaded.
};

/// `number` counts the file's games from 1. Faults are InputErrors.
LoadedGame load_game(const Path& path, const Rules& rules, std::int64_t number = 1);

}  // namespace nihilo
