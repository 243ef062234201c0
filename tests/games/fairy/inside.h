// The Game and the positions behind a chess-like game's board.
#pragma once

#include "games/fairy/fairy.h"
#include "games/fairy/sections.h"
#include "games/rules_of.h"

namespace nihilo::fairy {

inline const Fairy& game_of(const Board& board) {
    return static_cast<const RulesOf<Fairy>&>(board.rules()).game();
}
inline std::span<const Position> line_of(const Board& board) {
    return static_cast<const BoardOf<Fairy>&>(board).line();
}

class Inside : public SectionBoard {
public:
    using SectionBoard::SectionBoard;

    const Board& board() const { return *operator->(); }
    const Fairy& game() const { return game_of(board()); }
    const Position& position() const { return line_of(board()).back(); }
    Move move(std::string_view text) const {
        const Result<Move> parsed = game().parse_move(position(), text, Notation::plain);
        if (!parsed) throw std::runtime_error(parsed.error().message);
        return *parsed;
    }
};

}  // namespace nihilo::fairy
