// Stockfish's binpack: chunks of about a megabyte, each with the mark BINP, its size, and chains of
// positions.
#pragma once

#include <memory>

#include "data/game_record.h"
#include "data/input_stream.h"

namespace nihilo {

bool looks_like_binpack(ByteSpan beginning);

/// Each chain is a game. It may be only a part of the one that was played, but has that one's result.
std::unique_ptr<DataFile> open_binpack(InputStream& input, const Rules* game, const ReadingOptions& options);

/// `out` is empty or holds one chunk, which grows by the record.
Problem encode_binpack(const Rules& rules, const GameRecord& record, Bytes& out);

}  // namespace nihilo
