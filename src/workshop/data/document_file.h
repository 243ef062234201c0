// A file of people's games as PGN, PDN or CSA, read whole.
#pragma once

#include "data/game_document.h"
#include "system/files.h"

namespace nihilo {

/// What becomes of a file that is not in Unicode. Only its names and comments depend on that.
enum class LegacyText : std::uint8_t {
    as_usual,  ///< PGN and PDN are read as Windows-1252, and CSA, which is in Shift_JIS, keeps its bytes.
    keep_bytes,
};

struct DocumentFile {
    Path path;                        ///< For messages.
    std::vector<GameDocument> games;  ///< At least one.
    std::uint32_t checksum = 0;       ///< Of the text.
    bool was_unicode = true;
    bool is_utf8 = true;  ///< The games' texts are.
};

/// The file may be compressed, or `-` for standard input. `game` is for games whose tags name none. If it is
/// null, the file's format and its tags tell. Faults of the whole file are InputErrors.
DocumentFile read_document_file(const Path& path, const Rules* game, LegacyText legacy = LegacyText::as_usual,
                                const Monitor& monitor = {});

}  // namespace nihilo
