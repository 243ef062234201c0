// Which game a record's Variant or GameType tag names.
#pragma once

#include <functional>
#include <string>

#include "games/rules.h"

namespace nihilo {

/// Null for a game that this build lacks, and for a tag such as `From Position`, which names none.
const Rules* game_named_by_tag(RecordFormat format, std::string_view tag);

/// Whether a game with that tag can be read by these rules. One of chess can be read as Chess960.
bool tag_suits(const Rules& rules, std::string_view tag);

/// To add to a fault's message: the option that helps, if another game of the family `accepts` the input.
std::string hint_of_related_game(const Rules& rules, const std::function<bool(const Rules&)>& accepts);
std::string hint_of_related_game(const Rules& rules, std::string_view position, Notation notation);

}  // namespace nihilo
