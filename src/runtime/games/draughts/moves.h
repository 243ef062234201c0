// Move generation, and the two 16-bit names of a move. A move that captures nothing is called a step.
#pragma once

#include <optional>
#include <vector>

#include "games/draughts/position.h"
#include "games/game.h"

namespace nihilo::draughts {

/// One way to play a move.
struct Route {
    std::vector<Square> landings;  ///< Between two jumps on one line, the square right behind the first.
    std::vector<Square> victims;   ///< In the order taken.
};

template <const Variant& V>
struct Moves {
    static void legal_moves(const Position& position, MoveList& moves);
    static int count_moves(const Position& position);
    /// The captures if there are any, and otherwise the promotions.
    static void noisy_moves(const Position& position, MoveList& moves);
    static void quiet_moves(const Position& position, MoveList& moves);
    static bool threatened(const Position& position);
    /// A legal move has at least one.
    static std::vector<Route> routes(const Position& position, Move move);

    /// A step is `from * 64 + to`. A capture is 0x8000 plus the number of legal captures that sort before it.
    static MoveCode encode(const Position& position, Move move);
    static std::optional<Move> decode(const Position& position, MoveCode code);

    /// A step is as its code. A capture adds 0x8000 and, in the three bits below that, a hash of its victims.
    static constexpr MoveHandle handle(Move move) {
        const int victims = move.captured == 0 ? 0 : 8 + static_cast<int>(move.captured * spread >> 61);
        return static_cast<MoveHandle>(victims << 12 | from_to(move));
    }
    static std::optional<Move> find_move(const Position& position, MoveHandle wanted);

    static constexpr int from_to(Move move) { return index(move.from) * 64 + index(move.to); }

private:
    static constexpr Bits spread = 0x9E3779B97F4A7C15;
};

}  // namespace nihilo::draughts
