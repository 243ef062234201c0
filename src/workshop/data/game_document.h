// Games as people keep them. Unlike training data, a document may be unfinished or lost on time, and it holds
// on to its whole text, so that it can be written back with its tags, comments and variations.
#pragma once

#include "data/game_text.h"

namespace nihilo {

struct GameDocument {
    std::string text;
    TextLayout layout;      ///< Its offsets count from the beginning of `text`.
    std::int64_t line = 0;  ///< Where the game begins in its file.

    std::unique_ptr<Board> start;
    std::vector<MoveCode> moves;  ///< The main line, as far as any fault.
    std::optional<GameFlaw> fault;
    std::optional<LineRemark> mending;  ///< What was changed in its start position.

    std::array<std::string, 2> players;  ///< By side. Empty where the text names none.
    std::int64_t first_number = 1;       ///< That of the first move.

    const Rules& rules() const { return start->rules(); }
    /// Whether `start` and `moves` are of use. The moves before an illegal one are.
    bool is_readable() const;
    std::unique_ptr<Board> board_after(std::size_t plies) const;

    /// Plies count from 0, and may lie past the last move.
    Side mover_at(std::size_t ply) const { return ply % 2 == 0 ? start->mover() : opponent(start->mover()); }
    /// What the text calls a side, such as "White".
    std::string_view side_name(Side side) const;
    /// Such as `12.` or `12...`. Shogi players count plies.
    std::string number_text(std::size_t ply) const;
    /// Moves that follow each other from the board's position, in the notation that this text uses.
    std::vector<std::string> move_texts(const Board& board, std::span<const MoveCode> sequence) const;
};

/// Cuts uniform text into its games, so that every character belongs to one. A game is read by `rules`,
/// unless a tag of its own names others.
std::vector<GameDocument> read_documents(std::string_view text, const Rules& rules);

}  // namespace nihilo
