// A chess position, and the position after a move.
#pragma once

#include <array>

#include "core/result.h"
#include "games/chess/attacks.h"

namespace nihilo::chess {

struct Position {
    std::array<Bits, kind_count> by_kind{};
    std::array<Bits, 2> by_side{};
    Bits castling_rooks = 0;  ///< The rooks that may still castle.
    Bits checkers = 0;
    Bits pinned = 0;  ///< The mover's pieces that shield its king.
    std::uint64_t hash = 0;
    std::uint64_t pawn_hash = 0;
    std::array<Kind, 64> kinds = [] {
        std::array<Kind, 64> empty{};
        empty.fill(no_kind);
        return empty;
    }();
    Side mover = white;
    Square en_passant = Square::none;  ///< Set only if the capture is legal, so that repetitions are exact.
    std::uint16_t halfmove_clock = 0;
    std::uint16_t fullmove_number = 1;
    std::uint8_t reversible_plies = 0;  ///< The halfmove clock, but capped, and reset by a null move too.

    Bits occupied() const { return by_side[0] | by_side[1]; }
    Bits pieces(Side side) const { return by_side[index(side)]; }
    Bits pieces(Side side, Kind kind) const { return pieces(side) & by_kind[kind]; }
    Bits diagonal_sliders() const { return by_kind[bishop] | by_kind[queen]; }
    Bits straight_sliders() const { return by_kind[rook] | by_kind[queen]; }
    Kind kind_on(Square square) const { return kinds[index(square)]; }
    Side side_on(Square square) const { return has(pieces(black), square) ? black : white; }
    Square king_square(Side side) const { return first_square(pieces(side, king)); }

    /// Of both sides, with sliders seeing through all but `blockers`.
    Bits attackers(Square square, Bits blockers) const {
        return (pawn_attacks(black, square) & pieces(white, pawn)) |
               (pawn_attacks(white, square) & pieces(black, pawn)) |
               (knight_attacks(square) & by_kind[knight]) | (king_attacks(square) & by_kind[king]) |
               (bishop_attacks(square, blockers) & diagonal_sliders()) |
               (rook_attacks(square, blockers) & straight_sliders());
    }

    /// What the move takes, or `no_kind`.
    Kind victim(Move move) const {
        if (move.type() == Move::en_passant) return pawn;
        return move.type() == Move::castling ? no_kind : kind_on(move.to());
    }

    void put(Side side, Kind kind, Square square);
    void remove(Side side, Kind kind, Square square);
};

inline constexpr int fifty_move_plies = 100;

/// The move must be legal.
Position after(const Position& position, Move move);

/// The mover must not be in check.
Position after_pass(const Position& position);

/// Whether the pawn on `from` can take en passant on `target` without leaving its king in check.
bool en_passant_is_safe(const Position& position, Square from, Square target);

/// Checks a position that was set up with `put` and by assigning the mover, the castling rooks, the
/// en passant square and the counters. Then it fills in the rest.
Result<Position> complete(Position position);

}  // namespace nihilo::chess
