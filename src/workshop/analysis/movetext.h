// The text of a game in PGN or PDN, sorted by the move that each part belongs to, so that notes can go
// between.
#pragma once

#include "data/game_document.h"

namespace nihilo {

/// Its value begins with "Nihilo" in a game that Nihilo has analysed.
inline constexpr std::string_view analysis_tag = "Analysis";

/// A move of the main line, and what the text says about it.
struct MoveEntry {
    std::string move;                  ///< As written, with any `!` or `?`.
    std::vector<std::string> glyphs;   ///< Such as `$14` or `+-`.
    std::vector<std::string> remarks;  ///< Comments and variations, in their brackets.
};

struct Movetext {
    std::string tags;  ///< A line for each, without Nihilo's analysis tag.
    bool names_its_game = false;
    bool was_analysed = false;
    std::vector<MoveEntry> entries;  ///< One for what precedes the first move, and then one for each move.
    /// The result. Where the moves break off at a fault, all the text from there on.
    std::string ending;
};

/// The game must be readable.
Movetext movetext_of(const GameDocument& game);

}  // namespace nihilo
