// Several files of data as one.
#pragma once

#include <memory>

#include "data/game_record.h"

namespace nihilo {

/// The files of `folder`, one after another. Without a `game` that reads them all, they must be of one game.
std::unique_ptr<DataFile> join_data(const Path& folder, std::vector<std::unique_ptr<DataFile>> files,
                                    const Rules* game, const Occurrences& passed_over);

}  // namespace nihilo
