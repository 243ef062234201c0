// Squares, pieces, hands and moves. Black is the first side and moves towards rank a.
#pragma once

#include <array>
#include <cstdint>

#include "core/side.h"

namespace nihilo::shogi {

inline constexpr int board_width = 9;
inline constexpr int square_count = board_width * board_width;

/// 9 * file + rank, both from 0: 1a is 0, 1i is 8 and 9i is 80. An absent king stands on `none`.
enum class Square : std::uint8_t { none = square_count };

constexpr int index(Square square) {
    return static_cast<int>(square);
}
constexpr Square square_at(int file, int rank) {
    return static_cast<Square>(board_width * file + rank);
}
constexpr int file_of(Square square) {
    return index(square) / board_width;
}
constexpr int rank_of(Square square) {
    return index(square) % board_width;
}
constexpr Square operator+(Square square, int step) {
    return static_cast<Square>(index(square) + step);
}
/// What a step towards the opponent adds to a square.
constexpr int forward_step(Side side) {
    return side == Side::first ? -1 : 1;
}
/// The square as it would be if `side` were Black: a half turn for White.
constexpr Square seen_by(Side side, Square square) {
    return side == Side::first ? square : static_cast<Square>(square_count - 1 - index(square));
}
constexpr Square mirrored(Square square) {
    return square_at(board_width - 1 - file_of(square), rank_of(square));
}

/// Numbers the steps from one square to another, of which there are 17 across by 17 along. An origin of
/// `none` counts as square 0.
inline constexpr int offset_count = 17 * 17;
constexpr int offset_from(Square origin, Square square) {
    const auto spread = [](Square at) { return index(at) + 8 * file_of(at); };
    return offset_count / 2 + spread(square) - (origin == Square::none ? 0 : spread(origin));
}

inline constexpr auto all_squares = [] {
    std::array<Square, square_count> squares{};
    for (int i = 0; i < square_count; ++i) squares[i] = static_cast<Square>(i);
    return squares;
}();

/// Promotion adds 8. Move codes store the values up to `gold`.
enum class Kind : std::uint8_t {
    none,
    pawn,
    lance,
    knight,
    silver,
    bishop,
    rook,
    gold,
    king,
    promoted_pawn,
    promoted_lance,
    promoted_knight,
    promoted_silver,
    horse,
    dragon,
};

constexpr int index(Kind kind) {
    return static_cast<int>(kind);
}
/// A table by kind, `none` included.
template <class T>
using ByKind = std::array<T, index(Kind::dragon) + 1>;

constexpr bool can_promote(Kind kind) {
    return kind != Kind::none && kind < Kind::gold;
}
constexpr bool is_promoted(Kind kind) {
    return kind > Kind::king;
}
constexpr Kind promoted(Kind kind) {
    return static_cast<Kind>(index(kind) | 8);
}
/// What a captured piece becomes. Not for a king.
constexpr Kind unpromoted(Kind kind) {
    return static_cast<Kind>(index(kind) & 7);
}

/// The kinds that a hand can hold, in the order of a packed position.
inline constexpr std::array hand_kinds{Kind::pawn, Kind::lance,  Kind::knight, Kind::silver,
                                       Kind::gold, Kind::bishop, Kind::rook};
/// How many pieces of each unpromoted kind there are, both sides' together.
inline constexpr ByKind<int> pieces_in_set{0, 18, 4, 4, 4, 2, 2, 4, 2};

/// 16 * side + kind.
enum class Piece : std::uint8_t { none };
inline constexpr int piece_limit = 32;

constexpr int index(Piece piece) {
    return static_cast<int>(piece);
}
constexpr Piece make_piece(Side side, Kind kind) {
    return static_cast<Piece>(16 * index(side) + index(kind));
}
constexpr Kind kind_of(Piece piece) {
    return static_cast<Kind>(index(piece) % 16);
}
constexpr Side side_of(Piece piece) {
    return static_cast<Side>(index(piece) / 16);
}

/// Seven counts in one word: a byte for the pawns and half a byte for each other kind. The top bit of
/// every field stays clear, so that one subtraction compares them all.
class Hand {
public:
    constexpr int count(Kind kind) const {
        return static_cast<int>(counts_ >> shift(kind)) & (kind == Kind::pawn ? 0xFF : 0xF);
    }
    constexpr bool has(Kind kind) const { return count(kind) != 0; }
    constexpr bool empty() const { return counts_ == 0; }
    constexpr void add(Kind kind) { counts_ += 1U << shift(kind); }
    constexpr void remove(Kind kind) { counts_ -= 1U << shift(kind); }

    /// At least as many of every kind.
    constexpr bool includes(Hand other) const { return ((counts_ - other.counts_) & 0x80888888) == 0; }
    constexpr std::uint32_t bits() const { return counts_; }
    constexpr bool operator==(const Hand&) const = default;

private:
    static constexpr int shift(Kind kind) { return 4 * (index(Kind::gold) - index(kind)); }

    std::uint32_t counts_ = 0;
};

/// Bits 0-6 are the target, bits 7-13 the origin or the kind dropped, bit 14 marks a drop and bit 15 a
/// promotion. Other shogi programs' data files use the same coding.
struct Move {
    static constexpr int drop_flag = 1 << 14;
    static constexpr int promotion_flag = 1 << 15;

    std::uint16_t bits;

    static constexpr Move on_board(Square from, Square to, bool promote = false) {
        return {static_cast<std::uint16_t>(index(to) | index(from) << 7 | (promote ? promotion_flag : 0))};
    }
    static constexpr Move drop(Kind kind, Square to) {
        return {static_cast<std::uint16_t>(index(to) | index(kind) << 7 | drop_flag)};
    }

    constexpr Square to() const { return static_cast<Square>(bits & 127); }
    constexpr Square from() const { return static_cast<Square>(bits >> 7 & 127); }
    constexpr Kind dropped() const { return static_cast<Kind>(bits >> 7 & 127); }
    constexpr bool is_drop() const { return (bits & drop_flag) != 0; }
    constexpr bool promotes() const { return (bits & promotion_flag) != 0; }
    constexpr bool operator==(const Move&) const = default;
};

}  // namespace nihilo::shogi
