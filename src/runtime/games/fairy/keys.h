// What the keys of a chess-like game's sections mean. They are those of Fairy-Stockfish's variants.ini, and
// docs/rules-files.md lists them.
#pragma once

#include "games/fairy/built_in.h"
#include "games/fairy/draft.h"

namespace nihilo::fairy {

/// The error names the file, the line and the key.
Result<Spec> read_spec(const Definition& definition);

/// Whether the two play alike, however they are written, named or titled.
bool same_rules(const Definition& one, const Definition& other);

/// Every key, with each form that is for one side.
std::vector<std::string> key_names();

}  // namespace nihilo::fairy
