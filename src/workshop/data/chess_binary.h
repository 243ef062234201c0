// Chess data in bulletformat (lone positions, as the mover sees them) and viriformat (whole games). Both
// begin a record with the occupied squares and a nibble for each, as chess's own packed position does.
#pragma once

#include <memory>

#include "data/game_record.h"

namespace nihilo {

/// Every position comes back with White to move, and without castling rights or en passant.
std::unique_ptr<DataFile> open_bulletformat(const Path& path, const Rules* game,
                                            const ReadingOptions& options);
Problem encode_bulletformat(const Rules& rules, const GameRecord& record, Bytes& out);

std::unique_ptr<DataFile> open_viriformat(const Path& path, const Rules* game, const ReadingOptions& options);
Problem encode_viriformat(const Rules& rules, const GameRecord& record, Bytes& out);

}  // namespace nihilo
