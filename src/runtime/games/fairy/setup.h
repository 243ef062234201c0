// A position as a FEN describes it: plain data, not yet checked against any rules.
#pragma once

#include <array>

#include "core/side.h"
#include "games/fairy/squares.h"

namespace nihilo::fairy {

inline constexpr Side white = Side::first;
inline constexpr Side black = Side::second;

template <class T>
using BySide = std::array<T, 2>;

/// A kind of piece: its place in `Spec::pieces`. Each needs a letter of its own.
using Kind = std::uint8_t;
inline constexpr int max_kinds = 26;
inline constexpr Kind no_kind = max_kinds;

struct Piece {
    Kind kind = no_kind;  ///< What it moves as.
    Side side = white;
    /// With an origin it has turned over, as a FEN's +P has. Without one it was a pawn, as Q~ was.
    bool promoted = false;
    Kind origin = no_kind;

    bool operator==(const Piece&) const = default;
};

inline constexpr int kingside = 0;  ///< The wing of the higher files.
inline constexpr int queenside = 1;

/// One side's rights to castle.
struct Castling {
    Square king = no_square;                            ///< `no_square` if it has none.
    std::array<Square, 2> rooks{no_square, no_square};  ///< By wing.

    bool operator==(const Castling&) const = default;
};

struct Setup {
    std::array<Piece, max_squares> board{};
    BySide<std::array<int, max_kinds>> hands{};
    Side mover = white;
    BySide<Castling> castling{};
    SquareSet en_passant{};       ///< After a custom piece's initial move, it includes that piece's square.
    BySide<int> checks_to_win{};  ///< 0 where checks are not counted.
    int halfmove_clock = 0;
    int fullmove_number = 1;

    bool operator==(const Setup&) const = default;
};

}  // namespace nihilo::fairy
