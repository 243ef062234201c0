// Squares, pieces and moves of chess. Squares run a1 = 0, h1 = 7, h8 = 63. White is the first side.
#pragma once

#include <cstdint>

#include "core/bits.h"
#include "core/side.h"

namespace nihilo::chess {

inline constexpr Side white = Side::first;
inline constexpr Side black = Side::second;

enum class Square : std::uint8_t { none = 64 };
using Squares = EachBit<Square>;

using nihilo::index;
constexpr int index(Square square) {
    return static_cast<int>(square);
}
constexpr Square square_at(int file, int rank) {
    return static_cast<Square>(rank * 8 + file);
}
constexpr int file_of(Square square) {
    return index(square) & 7;
}
constexpr int rank_of(Square square) {
    return index(square) >> 3;
}
constexpr Square operator+(Square square, int step) {
    return static_cast<Square>(index(square) + step);
}
constexpr Square operator-(Square square, int step) {
    return square + -step;
}
/// The square as that side sees it from its own end of the board.
constexpr Square relative(Side side, Square square) {
    return static_cast<Square>(index(square) ^ (56 * index(side)));
}
constexpr int forward(Side side) {
    return side == white ? 8 : -8;
}

using nihilo::bit;
constexpr Bits bit(Square square) {
    return bit(index(square));
}
constexpr bool has(Bits squares, Square square) {
    return ((squares >> index(square)) & 1) != 0;
}
constexpr Square first_square(Bits squares) {
    return static_cast<Square>(lowest_bit(squares));
}
constexpr Bits file_bits(int file) {
    return Bits{0x0101010101010101} << file;
}
constexpr Bits rank_bits(int rank) {
    return Bits{0xFF} << (8 * rank);
}
constexpr Bits rank_bits(Side side, int rank) {
    return rank_bits(side == white ? rank : 7 - rank);
}
inline constexpr Bits dark_squares = 0xAA55AA55AA55AA55;
inline constexpr Bits end_ranks = rank_bits(0) | rank_bits(7);

constexpr Bits advance(Side side, Bits squares) {
    return side == white ? squares << 8 : squares >> 8;
}
constexpr Bits west(Bits squares) {
    return (squares & ~file_bits(0)) >> 1;
}
constexpr Bits east(Bits squares) {
    return (squares & ~file_bits(7)) << 1;
}

enum Kind : std::uint8_t { pawn, knight, bishop, rook, queen, king, no_kind };
inline constexpr int kind_count = 6;

/// Bits 0-5 are the origin, 6-11 the target, 12-13 the promotion (knight 0) and 14-15 the type.
/// Castling goes from the king to its own rook, which serves Chess960 too.
class Move {
public:
    enum Type : std::uint8_t { ordinary, en_passant, castling, promotion };

    Move() = default;
    constexpr explicit Move(std::uint16_t bits) : bits_(bits) {}
    constexpr Move(Square from, Square to, Type type = ordinary, Kind promoted = knight)
        : bits_(static_cast<std::uint16_t>(index(from) | index(to) << 6 | (promoted - knight) << 12 |
                                           type << 14)) {}

    constexpr std::uint16_t bits() const { return bits_; }
    constexpr Square from() const { return static_cast<Square>(bits_ & 63); }
    constexpr Square to() const { return static_cast<Square>((bits_ >> 6) & 63); }
    constexpr Type type() const { return static_cast<Type>(bits_ >> 14); }
    constexpr Kind promoted() const { return static_cast<Kind>(knight + ((bits_ >> 12) & 3)); }

    // For castling only.
    constexpr bool is_short() const { return to() > from(); }
    constexpr Square king_target() const { return square_at(is_short() ? 6 : 2, rank_of(from())); }
    constexpr Square rook_target() const { return square_at(is_short() ? 5 : 3, rank_of(from())); }

    /// For en passant only.
    constexpr Square passed_pawn() const { return square_at(file_of(to()), rank_of(from())); }
    constexpr Square victim_square() const { return type() == en_passant ? passed_pawn() : to(); }
    /// What stands on the target once a piece of kind `moved` has made the move.
    constexpr Kind arriving(Kind moved) const { return type() == promotion ? promoted() : moved; }

    constexpr bool operator==(const Move&) const = default;

private:
    std::uint16_t bits_;
};

}  // namespace nihilo::chess
