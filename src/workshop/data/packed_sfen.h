// Shogi positions as YaneuraOu's PackedSfenValue, 40 bytes each.
#pragma once

#include <memory>

#include "data/game_record.h"
#include "data/input_stream.h"

namespace nihilo {

std::unique_ptr<DataFile> open_packed_sfen(InputStream& input, const Rules* game,
                                           const ReadingOptions& options);
Problem encode_packed_sfen(const Rules& rules, const GameRecord& record, Bytes& out);

}  // namespace nihilo
