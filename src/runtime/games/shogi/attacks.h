// The squares that a piece attacks. The tables take about 65 KB, and need no special instructions.
#pragma once

#include <array>
#include <cstdint>

#include "games/shogi/bitboard.h"

namespace nihilo::shogi {

namespace tables {

/// A rank or a diagonal: a line with at most one square on each file.
struct Line {
    Bitboard squares;
    Bits blockers = 0;  ///< Its squares on files 2 to 8, as `inner_files` numbers them.
    Bits gather = 0;    ///< Multiplying by this moves those squares to the top seven bits, in file order.
};

/// What is the same for both sides about a square. All is empty for `Square::none`.
struct Surroundings {
    Line rank;
    std::array<Line, 2> diagonals;
    Bitboard file;
    Bitboard ring;  ///< The king's steps.
};

/// Opposite directions differ in their lowest bit. The first two are forward for Black and for White.
inline constexpr int direction_count = 8;
/// Between squares that share no line. Its rays, and its opposite's, are empty.
inline constexpr int no_direction = direction_count;

/// By the slider's place on a line of nine squares, then by which of the inner seven are occupied.
template <class T>
using BySlide = std::array<std::array<T, 128>, board_width>;

extern const BySquare<Surroundings> surroundings;
extern const BySlide<std::uint16_t> places_reached;
extern const BySlide<Bitboard> files_reached;
extern const std::array<BySquare<Bitboard>, direction_count + 2> rays;
extern const BySquare<BySquare<std::uint8_t>> directions;
extern const std::array<BySquare<Bitboard>, 2> pawn_steps, knight_steps, silver_steps, gold_steps;

/// Files 2 to 8 in one word. A piece on an edge file has nothing behind it to block.
constexpr Bits inner_files(Bitboard squares) {
    return squares.low >> board_width | squares.high << (Bitboard::low_squares - board_width);
}

inline Bitboard slide(const Line& line, Square from, Bitboard occupied) {
    const auto blockers =
        static_cast<std::size_t>((inner_files(occupied) & line.blockers) * line.gather >> 57);
    return files_reached[file_of(from)][blockers] & line.squares;
}

}  // namespace tables

inline Bitboard pawn_attacks(Side side, Square from) {
    return tables::pawn_steps[index(side)][index(from)];
}
inline Bitboard knight_attacks(Side side, Square from) {
    return tables::knight_steps[index(side)][index(from)];
}
inline Bitboard silver_attacks(Side side, Square from) {
    return tables::silver_steps[index(side)][index(from)];
}
inline Bitboard gold_attacks(Side side, Square from) {
    return tables::gold_steps[index(side)][index(from)];
}
inline Bitboard king_attacks(Square from) {
    return tables::surroundings[index(from)].ring;
}

// What sliders would reach on an empty board.

inline Bitboard file_line(Square square) {
    return tables::surroundings[index(square)].file;
}
inline Bitboard lance_line(Side side, Square from) {
    return tables::rays[index(side)][index(from)];
}
inline Bitboard rook_lines(Square from) {
    return tables::surroundings[index(from)].rank.squares | file_line(from);
}
inline Bitboard bishop_lines(Square from) {
    const auto& diagonals = tables::surroundings[index(from)].diagonals;
    return diagonals[0].squares | diagonals[1].squares;
}

// What they reach up to the first piece in each direction. `from` must be a real square.

inline Bitboard file_attacks(Square from, Bitboard occupied) {
    const int rank = rank_of(from);
    const int start = index(from) - rank;
    const bool low = start < Bitboard::low_squares;
    const int shift = low ? start : start - Bitboard::low_squares;
    const auto blockers = static_cast<std::size_t>((low ? occupied.low : occupied.high) >> (shift + 1) & 127);
    const Bits reached = Bits{tables::places_reached[rank][blockers]} << shift;
    return Bitboard{reached, reached} & file_line(from);
}
inline Bitboard lance_attacks(Side side, Square from, Bitboard occupied) {
    return file_attacks(from, occupied) & lance_line(side, from);
}
inline Bitboard rook_attacks(Square from, Bitboard occupied) {
    return file_attacks(from, occupied) |
           tables::slide(tables::surroundings[index(from)].rank, from, occupied);
}
inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
    const auto& diagonals = tables::surroundings[index(from)].diagonals;
    return tables::slide(diagonals[0], from, occupied) | tables::slide(diagonals[1], from, occupied);
}

[[gnu::always_inline]] inline Bitboard attacks(Side side, Kind kind, Square from, Bitboard occupied) {
    switch (kind) {
        case Kind::pawn: return pawn_attacks(side, from);
        case Kind::lance: return lance_attacks(side, from, occupied);
        case Kind::knight: return knight_attacks(side, from);
        case Kind::silver: return silver_attacks(side, from);
        case Kind::bishop: return bishop_attacks(from, occupied);
        case Kind::rook: return rook_attacks(from, occupied);
        case Kind::king: return king_attacks(from);
        case Kind::horse: return bishop_attacks(from, occupied) | king_attacks(from);
        case Kind::dragon: return rook_attacks(from, occupied) | king_attacks(from);
        default: return gold_attacks(side, from);
    }
}

/// Squares that are attacked at least once, and at least twice.
struct Tally {
    Bitboard once{};
    Bitboard twice{};

    void add(Bitboard squares) {
        twice |= once & squares;
        once |= squares;
    }
};

/// From `origin`, which it leaves out, through `square` to the edge. Empty if they share no line.
inline Bitboard ray_through(Square origin, Square square) {
    return tables::rays[tables::directions[index(origin)][index(square)]][index(origin)];
}
/// Without the two ends. Empty if they share no line.
inline Bitboard between(Square a, Square b) {
    const int direction = tables::directions[index(a)][index(b)];
    return tables::rays[direction][index(a)] & tables::rays[direction ^ 1][index(b)];
}

}  // namespace nihilo::shogi
