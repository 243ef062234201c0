// Chess data in bulletformat (lone positions, as the mover sees them) and viriformat (whole games). Both
// begin a record with the occupied squares and a nibble for each, as chess's own packed position does.
#pragma once

#include <memory>

#include "data/game_record.h"
#include "data/input_stream.h"

namespace nihilo {

/// Every position comes back with White to move, and without castling rights or en passant.
std::unique_ptr<DataFile> open_bulletformat(InputStream& input, const Rules* game,
                                            const ReadingOptions& options);
Problem encode_bulletformat(const Rules& rules, const GameRecord& record, Bytes& out);

/// It has no mark, but begins with a legal position and a result.
bool looks_like_viriformat(ByteSpan beginning);
std::unique_ptr<DataFile> open_viriformat(InputStream& input, const Rules* game,
                                          const ReadingOptions& options);
Problem encode_viriformat(const Rules& rules, const GameRecord& record, Bytes& out);

}  // namespace nihilo
