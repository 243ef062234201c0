// Draughts, as a kind of game that a rules file can define. docs/rules-draughts.md has the table of keys.
#pragma once

#include "games/definitions/game_kind.h"

namespace nihilo::draughts {

/// Whether the section has a key that only draughts has.
bool recognises(const Section& oldest);
Result<std::shared_ptr<const Rules>> compile(const Definition& definition);
/// Titles and the names of squares do not count, since no network or data file depends on them.
bool same_rules(const Definition& one, const Definition& other);
std::string_view built_in_sections();

inline constexpr GameKind kind{Protocol::hub, recognises, compile, same_rules, built_in_sections};

}  // namespace nihilo::draughts
