// What the Variant and GameType tags of a whole PGN or PDN file say about it. A file may mix games.
#pragma once

#include "games/rules.h"

namespace nihilo {

/// The game to read a file as, if the user names none: chess if the text holds any, and otherwise the game
/// that its tags name most often. Null if they name none.
const Rules* main_game_of(std::string_view text, RecordFormat format);

/// Whether the text's games without a tag are of another game than this. Most programs tag every game of a
/// variant and none of chess, so that is the case if some games are tagged with this one.
bool untagged_games_differ(std::string_view text, const Rules& rules);

}  // namespace nihilo
