#include "players/dialect.h"

#include <algorithm>

#include "core/text.h"

namespace nihilo {

std::string protocol_moves(const Board& board) {
    std::string text;
    const std::unique_ptr<Board> replay = board.rewound();
    for (const MoveCode move : board.moves()) {
        text += (text.empty() ? "" : " ") + replay->move_text(move, Notation::protocol);
        if (!replay->play(move)) break;
    }
    return text;
}

std::int64_t reported_count(std::string_view text, std::int64_t high) {
    return std::clamp<std::int64_t>(parse_integer(text).value_or(0), 0, high);
}

}  // namespace nihilo
