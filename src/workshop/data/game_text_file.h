// PGN and PDN files as training data. game_text.h reads and writes the games themselves.
#pragma once

#include <memory>

#include "data/game_record.h"

namespace nihilo {

/// Without a `game`, the first Variant or GameType tag tells it.
std::unique_ptr<DataFile> open_pgn(const Path& path, const Rules* game);
std::unique_ptr<DataFile> open_pdn(const Path& path, const Rules* game);

Problem encode_game_text(const Rules& rules, const GameRecord& record, Bytes& out);

/// How many games of the file are no records, since they have no result or no moves.
std::uint64_t skipped_games(const DataFile& file);

}  // namespace nihilo
