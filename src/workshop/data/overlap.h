// Files that hold the same games. One seed plays the same games in the same order however many are asked for,
// so the shorter file is the beginning of the longer.
#pragma once

#include <optional>

#include "data/game_record.h"

namespace nihilo {

/// With the same scores and result too.
bool same_record(const GameRecord& one, const GameRecord& other);

/// None if the file is empty.
std::optional<GameRecord> first_record(const DataFile& file);

/// Whether `whole` begins with all the records of `part`, whatever their formats.
bool begins_with(const DataFile& whole, const DataFile& part, StopToken stop = {});

}  // namespace nihilo
