// Which files stand for a folder that is given in place of data or a book.
#pragma once

#include <functional>

#include "data/reading.h"
#include "system/files.h"

namespace nihilo {

bool is_folder(const Path& path);

struct FolderFiles {
    std::vector<Path> files;  ///< In the order of their names.
    Occurrences passed_over;

    /// Without any file, an InputError that the folder holds no `kind`.
    void require_any(const Path& folder, std::string_view kind) const;
};

/// Looks in the folder and in those below it, but not at hidden names. Empty and unfinished files, and a
/// README or LICENSE, are never `wanted`.
FolderFiles files_in(const Path& folder, const std::function<bool(const Path&)>& wanted);

/// For messages about one of the folder's files.
std::string name_in(const Path& folder, const Path& file);

}  // namespace nihilo
