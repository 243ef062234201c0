// Which game another program means: in a record's Variant or GameType tag, or in an engine's variant option.
#pragma once

#include <functional>
#include <string>

#include "games/rules.h"

namespace nihilo {

/// The game of that protocol which GUIs, bots or other engines call `name`.
Result<const Rules*> game_of_variant(Protocol protocol, std::string_view name);

/// Whether the game came with the program, and not from a user's rules file or network.
bool is_built_in(const Rules& rules);

/// Null for a game that is not known, and for a tag such as `From Position`, which names none.
const Rules* game_named_by_tag(RecordFormat format, std::string_view tag);

/// What a record is of if no tag names its game: chess in PGN, and shogi in CSA. PDN has no such game.
const Rules* untagged_game(RecordFormat format);

/// Whether a record's Variant tag says more than its GameType tag, in which some programs write the number of
/// the parent game. An absent tag is empty.
bool variant_outranks_type(std::string_view variant, std::string_view game_type);

/// Whether a game with that tag can be read by these rules. One of chess can be read as Chess960.
bool tag_suits(const Rules& rules, std::string_view tag);

/// The game that a tag which does not suit stands for. Here `Standard` is chess or International draughts.
const Rules* game_meant_by_tag(RecordFormat format, std::string_view tag);

/// The line that names the game in PGN or PDN. Empty for the `untagged_game`.
std::string game_tag_line(const Rules& rules);

/// To add to a fault's message: the option that helps, if another game of the family `accepts` the input.
std::string hint_of_related_game(const Rules& rules, const std::function<bool(const Rules&)>& accepts);
std::string hint_of_related_game(const Rules& rules, std::string_view position, Notation notation);

}  // namespace nihilo
