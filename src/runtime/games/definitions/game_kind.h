// A kind of game that a rules file can define: chess-like, or draughts. Each kind gives the keys their
// meaning.
#pragma once

#include <memory>

#include "games/definitions/definition.h"
#include "games/rules.h"

namespace nihilo {

struct GameKind {
    Protocol protocol;
    /// Whether a section that has no parent is of this kind. Null for the kind that takes all the others.
    bool (*recognises)(const Section& oldest);
    /// The rules own all their tables.
    Result<std::shared_ptr<const Rules>> (*compile)(const Definition&);
    /// However differently they are written or named.
    bool (*same_rules)(const Definition&, const Definition&);
    /// A rules file, to play or inherit from.
    std::string_view (*built_in_sections)();
};

}  // namespace nihilo
