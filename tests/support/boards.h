// Boards for tests: from text, after given moves, and along seeded random games.
#pragma once

#include <stdexcept>
#include <string>

#include "core/text.h"
#include "games/rules.h"

namespace nihilo {

inline const Rules& game_named(std::string_view name) {
    const auto game = find_game(name);
    if (!game) throw std::runtime_error(game.error().message);
    return **game;
}

/// Plays moves in plain notation, separated by spaces.
inline void play_moves(Board& board, std::string_view moves) {
    for (const std::string_view text : split_words(moves)) {
        const auto move = board.parse_move(text, Notation::plain);
        if (!move || !board.play(*move)) throw std::runtime_error(move.error().message);
    }
}

/// An empty position means the start.
inline std::unique_ptr<Board> board_at(std::string_view game, std::string_view position,
                                       std::string_view moves = "") {
    auto board =
        position.empty() ? game_named(game).start() : game_named(game).parse(position, Notation::plain);
    if (!board) throw std::runtime_error(board.error().message);
    play_moves(**board, moves);
    return std::move(*board);
}

/// The message that a position is refused with, or "accepted".
inline std::string refusal(std::string_view game, std::string_view position) {
    const auto board = game_named(game).parse(position, Notation::plain);
    return board ? "accepted" : board.error().message;
}

/// Calls `visit(board)` at `count` unfinished positions of seeded random games.
template <class Visit>
void for_random_boards(const Rules& rules, int count, Visit visit, std::uint64_t seed = 1) {
    Random random(seed);
    auto board = rules.random_start(random);
    for (int seen = 0; seen < count; ++seen) {
        visit(*board);
        if (!board->play(random.pick(board->legal_moves())))
            throw std::runtime_error("a legal move was refused");
        if (board->verdict().over() || board->moves().size() > 250) board = rules.random_start(random);
    }
}

}  // namespace nihilo
