// bullet's text lines, `FEN | score | result`, with the score and the result for the first side. Any game's
// plain notation may stand for the FEN.
#pragma once

#include <memory>

#include "data/game_record.h"
#include "data/input_stream.h"

namespace nihilo {

std::unique_ptr<DataFile> open_bullet_text(InputStream& input, const Rules* game,
                                           const ReadingOptions& options);
Problem encode_bullet_text(const Rules& rules, const GameRecord& record, Bytes& out);

}  // namespace nihilo
