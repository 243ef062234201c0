// From the text of a rules file to a game that can be played. Nothing here is shared or remembered.
#pragma once

#include "games/definitions/game_kind.h"
#include "games/definitions/rulebook.h"

namespace nihilo {

/// Boards and engines point to their rules, so the owner must outlive them.
using OwnedRules = std::shared_ptr<const Rules>;

/// The built-in games that are sections of a rules file.
std::span<const std::string_view> defined_games();

/// The sections that every file may inherit from.
Rulebook built_in_rulebook();

/// Null if this build lacks the kind.
const GameKind* kind_of(const Definition& definition);
Result<OwnedRules> compile_game(const Definition& definition);

/// The section `name` of a rules file, or its last section if `name` is empty. Messages call the file
/// `source`.
Result<OwnedRules> compile_game(std::string_view text, std::string_view name, std::string_view source);

/// The names of a rules file's sections, in order, whether or not they compile.
Result<std::vector<std::string>> section_names(std::string_view text, std::string_view source);

/// As `find_game`, but a game that is a section is compiled anew.
Result<OwnedRules> own_game(std::string_view name);

/// The game that a file records.
Result<OwnedRules> recorded_game(GameLabel label);

/// Of two texts that are each a `GameInfo::definition`.
bool same_definition(std::string_view one, std::string_view other);

}  // namespace nihilo
