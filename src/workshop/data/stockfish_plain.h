// The text form of Stockfish's binpack. An entry is the lines `fen`, `move`, `score`, `ply` and `result`, and
// then `e`. The score and the result (-1, 0 or 1) are for the mover.
#pragma once

#include <memory>

#include "data/game_record.h"
#include "data/input_stream.h"

namespace nihilo {

bool looks_like_stockfish_plain(ByteSpan beginning);

/// Entries that follow from each other, by their move, ply and result, are joined into a game.
std::unique_ptr<DataFile> open_stockfish_plain(InputStream& input, const Rules* game,
                                               const ReadingOptions& options);
Problem encode_stockfish_plain(const Rules& rules, const GameRecord& record, Bytes& out);

}  // namespace nihilo
