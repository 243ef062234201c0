// A file of people's games as PGN, PDN or CSA, read whole.
#pragma once

#include "data/game_document.h"
#include "system/files.h"

namespace nihilo {

struct DocumentFile {
    Path path;                        ///< For messages.
    std::vector<GameDocument> games;  ///< At least one.
    std::uint32_t checksum = 0;       ///< Of the text.
    /// If not, the texts keep the bytes of the file, whose encoding cannot be told. The players' names in PGN
    /// and PDN are UTF-8 all the same.
    bool is_utf8 = true;
};

/// The file may be compressed, or a pipe. `game` is for games whose tags name none. If it is
/// null, the file's format and its tags tell. Faults of the whole file are InputErrors.
DocumentFile read_document_file(const Path& path, const Rules* game, const Monitor& monitor = {});

}  // namespace nihilo
