// The `.games` file: records in checksummed blocks. docs/formats.md gives the layout.
#pragma once

#include <memory>

#include "data/game_record.h"
#include "data/input_stream.h"

namespace nihilo {

/// Version 2 adds the seed to the header, and 3 the game's rules. A file gets the lowest that can hold it.
inline constexpr std::uint32_t games_format_version = 3;

/// Whether the bytes begin as a `.games` file does.
bool looks_like_games(ByteSpan bytes);

/// Reads and checks the header alone.
const Rules& game_of_games_file(const InputFile& file);

/// Checks the header and the chain of blocks. A block's content is checked when it is read.
std::unique_ptr<DataFile> open_games(const Path& path);
/// The same for any input. One that is not a plain file is copied to the spool.
std::unique_ptr<DataFile> open_games_from(InputStream& input, const Rules* game,
                                          const ReadingOptions& options);

/// One record as a block holds it. The block says whether it is `lone`, so reading needs that set beforehand.
void put_record(const GameRecord& record, Bytes& out);
/// False if it is malformed.
bool get_record(ByteReader& reader, GameRecord& record);

/// Nothing appears at the path before `finish`.
class GamesWriter {
public:
    GamesWriter(const Path& path, const Rules& rules, Origin origin, std::optional<std::uint64_t> seed = {});

    void add(const GameRecord& record);
    void finish();

private:
    void write_block();

    OutputFile file_;
    DataFile::Block block_;
    Bytes content_;
};

}  // namespace nihilo
