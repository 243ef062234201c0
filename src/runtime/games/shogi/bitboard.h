// Sets of squares in two words. No file is split between them, so a step along a file is a plain shift.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/bits.h"
#include "games/shogi/types.h"

namespace nihilo::shogi {

struct Bitboard {
    static constexpr int low_squares = 63;

    Bits low;   ///< Files 1 to 7.
    Bits high;  ///< Files 8 and 9.

    friend constexpr Bitboard operator&(Bitboard a, Bitboard b) { return {a.low & b.low, a.high & b.high}; }
    friend constexpr Bitboard operator|(Bitboard a, Bitboard b) { return {a.low | b.low, a.high | b.high}; }
    /// The members of `a` that are not in `b`.
    friend constexpr Bitboard operator-(Bitboard a, Bitboard b) { return {a.low & ~b.low, a.high & ~b.high}; }
    constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
    constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
    constexpr Bitboard& operator-=(Bitboard other) { return *this = *this - other; }

    constexpr bool any() const { return (low | high) != 0; }
    constexpr bool empty() const { return !any(); }
    constexpr int count() const { return count_bits(low) + count_bits(high); }
    constexpr bool several() const { return count() > 1; }
    constexpr bool has(Square square) const;
    /// The set must not be empty.
    constexpr Square first() const {
        return static_cast<Square>(low != 0 ? lowest_bit(low) : low_squares + lowest_bit(high));
    }

    // A set is its own iterator: `for (Square square : set)` visits the members in rising order.
    constexpr Bitboard begin() const { return *this; }
    constexpr std::nullptr_t end() const { return nullptr; }
    constexpr bool operator!=(std::nullptr_t /*end*/) const { return any(); }
    constexpr Square operator*() const { return first(); }
    constexpr void operator++() {
        if (low != 0) {
            low &= low - 1;
        } else {
            high &= high - 1;
        }
    }
};

/// A table by square, `none` included.
template <class T>
using BySquare = std::array<T, square_count + 1>;

inline constexpr auto single_squares = [] {
    BySquare<Bitboard> sets{};
    for (int i = 0; i < square_count; ++i) {
        sets[i] =
            i < Bitboard::low_squares ? Bitboard{bit(i), 0} : Bitboard{0, bit(i - Bitboard::low_squares)};
    }
    return sets;
}();

/// Empty for `Square::none`.
constexpr Bitboard only(Square square) {
    return single_squares[index(square)];
}
constexpr bool Bitboard::has(Square square) const {
    return (*this & only(square)).any();
}

/// The same ranks of every file. Bit 0 of `ranks` is rank a.
constexpr Bitboard on_ranks(Bits ranks) {
    return {ranks * 0x40201008040201, ranks * 0x201};
}

inline constexpr Bitboard whole_board = on_ranks(0x1FF);

/// The `count` ranks furthest from `side`.
constexpr Bitboard far_ranks(Side side, int count) {
    const Bits ranks = bit(count) - 1;
    return side == Side::first ? on_ranks(ranks) : on_ranks(ranks << (board_width - count));
}
constexpr Bitboard promotion_zone(Side side) {
    return far_ranks(side, 3);
}
constexpr bool may_promote(Side side, Kind kind, Square from, Square to) {
    return can_promote(kind) && (promotion_zone(side) & (only(from) | only(to))).any();
}
/// Where a piece could never move again, and so may not stand.
constexpr Bitboard dead_squares(Side side, Kind kind) {
    if (kind == Kind::knight) return far_ranks(side, 2);
    return kind == Kind::pawn || kind == Kind::lance ? far_ranks(side, 1) : Bitboard{};
}

/// Each square one step forward. None may be on the last rank.
constexpr Bitboard advanced(Side side, Bitboard squares) {
    return side == Side::first ? Bitboard{squares.low >> 1, squares.high >> 1}
                               : Bitboard{squares.low << 1, squares.high << 1};
}

/// The same, but those on the last rank drop off.
constexpr Bitboard stepped(Side side, Bitboard squares) {
    return advanced(side, squares - far_ranks(side, 1));
}

// Each square one file across. Those on the edge drop off.
constexpr Bitboard next_file(Bitboard squares) {
    return whole_board &
           Bitboard{squares.low << board_width,
                    squares.high << board_width | squares.low >> (Bitboard::low_squares - board_width)};
}
constexpr Bitboard previous_file(Bitboard squares) {
    return {squares.low >> board_width | (squares.high & 0x1FF) << (Bitboard::low_squares - board_width),
            squares.high >> board_width};
}

/// The whole files that hold none of `squares`, which has at most one square on each.
constexpr Bitboard files_without(Bitboard squares) {
    const auto fill = [](Bits tops, Bits members) {
        const Bits kept = (tops - members) & tops;  // A member borrows its file's top bit.
        return (kept << 1) - (kept >> 8);
    };
    constexpr Bitboard rank_i = on_ranks(0x100);
    return {fill(rank_i.low, squares.low), fill(rank_i.high, squares.high)};
}

/// Bitboards at rest, in 12 bytes each instead of 16.
template <int Size>
class BitboardArray {
public:
    constexpr Bitboard operator[](int i) const { return {lows_[i], highs_[i]}; }
    constexpr void set(int i, Bitboard squares) {
        lows_[i] = squares.low;
        highs_[i] = static_cast<std::uint32_t>(squares.high);
    }
    constexpr void toggle(int i, Bitboard squares) {
        lows_[i] ^= squares.low;
        highs_[i] ^= static_cast<std::uint32_t>(squares.high);
    }

private:
    std::array<Bits, Size> lows_;
    std::array<std::uint32_t, Size> highs_;
};

}  // namespace nihilo::shogi
