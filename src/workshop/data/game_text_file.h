// Files of games as PGN, PDN or CSA, of any size. game_text.h reads and writes the games themselves.
#pragma once

#include <memory>

#include "data/game_record.h"
#include "data/game_text.h"
#include "data/text_stream.h"

namespace nihilo {

/// The `main_game_of` the file's beginning. If it has none, that is an InputError.
const Rules& rules_of_game_text(const TextStream& text, RecordFormat format);

/// Without a `game`, the tags tell it.
std::unique_ptr<DataFile> open_pgn(InputStream& input, const Rules* game, const ReadingOptions& options);
std::unique_ptr<DataFile> open_pdn(InputStream& input, const Rules* game, const ReadingOptions& options);
std::unique_ptr<DataFile> open_csa(InputStream& input, const Rules* game, const ReadingOptions& options);

Problem encode_game_text(const Rules& rules, const GameRecord& record, Bytes& out);

/// Where a file of that game's records may be cut into pieces.
FindCut cut_between_games(const Rules& rules);

/// Logs a game, or a line, that is left out.
void log_flaw(ReadingLog& log, const TextPiece& piece, const GameFlaw& flaw);
/// Logs a position that was read with a change.
void log_mending(ReadingLog& log, const LineRemark& mending);

}  // namespace nihilo
