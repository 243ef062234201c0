// Chess-like games, as a kind of game that a rules file can define. docs/rules-files.md has the table of
// keys.
#pragma once

#include "games/definitions/game_kind.h"
#include "games/fairy/keys.h"

namespace nihilo::fairy {

Result<std::shared_ptr<const Rules>> compile(const Definition& definition);

inline constexpr GameKind chess_like{Protocol::uci, nullptr, compile, same_rules, built_in_sections};

}  // namespace nihilo::fairy
