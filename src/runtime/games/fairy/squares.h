// Squares, and bitboards of them, for a board of any shape up to 10x10.
//
// A SquareSet has two words. A board of at most 64 squares uses the low one alone, so the hot code is written
// once for a type `Set`, and compiled for both Bits and SquareSet. The functions here take either.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>

#include "core/bits.h"

namespace nihilo::fairy {

inline constexpr int max_board_width = 10;
inline constexpr int max_squares = max_board_width * max_board_width;

/// rank * files + file, so a1 is 0.
using Square = std::uint8_t;
inline constexpr Square no_square = 127;

/// `SquareSet{}` is empty.
struct SquareSet {
    Bits low;
    Bits high;

    constexpr explicit operator bool() const { return (low | high) != 0; }
    constexpr bool operator==(const SquareSet&) const = default;
    constexpr SquareSet operator~() const { return {~low, ~high}; }
    constexpr SquareSet operator&(SquareSet other) const { return {low & other.low, high & other.high}; }
    constexpr SquareSet operator|(SquareSet other) const { return {low | other.low, high | other.high}; }
    constexpr SquareSet operator^(SquareSet other) const { return {low ^ other.low, high ^ other.high}; }
    constexpr SquareSet operator-(SquareSet other) const {
        return {low - other.low, high - other.high - Bits{low < other.low}};
    }
    // By 0 to 63 places.
    constexpr SquareSet operator<<(int by) const { return {low << by, high << by | low >> 1 >> (63 - by)}; }
    constexpr SquareSet operator>>(int by) const { return {low >> by | high << 1 << (63 - by), high >> by}; }
    constexpr SquareSet& operator&=(SquareSet other) { return *this = *this & other; }
    constexpr SquareSet& operator|=(SquareSet other) { return *this = *this | other; }
    constexpr SquareSet& operator^=(SquareSet other) { return *this = *this ^ other; }
};

inline constexpr SquareSet everywhere{~Bits{0}, ~Bits{0}};

/// The part of a stored set that code for this type works on.
template <class Set>
constexpr Set as(const SquareSet& squares) {
    if constexpr (std::same_as<Set, Bits>) {
        return squares.low;
    } else {
        return squares;
    }
}
template <class Set>
constexpr Set& as(SquareSet& squares) {
    if constexpr (std::same_as<Set, Bits>) {
        return squares.low;
    } else {
        return squares;
    }
}
constexpr SquareSet widened(Bits squares) {
    return {squares, 0};
}
constexpr SquareSet widened(SquareSet squares) {
    return squares;
}

template <class Set = SquareSet>
constexpr Set only(int square) {
    if constexpr (std::same_as<Set, Bits>) {
        return bit(square);
    } else {
        return {Bits{square < 64} << (square & 63), Bits{square >= 64} << (square & 63)};
    }
}

constexpr bool has(Bits squares, int square) {
    return (squares >> square & 1) != 0;
}
constexpr bool has(const SquareSet& squares, int square) {
    return has(square < 64 ? squares.low : squares.high, square & 63);
}
constexpr int count(Bits squares) {
    return count_bits(squares);
}
constexpr int count(SquareSet squares) {
    return count_bits(squares.low) + count_bits(squares.high);
}

// The set must not be empty.
constexpr Square lowest(Bits squares) {
    return static_cast<Square>(lowest_bit(squares));
}
constexpr Square lowest(SquareSet squares) {
    return static_cast<Square>(squares.low != 0 ? lowest_bit(squares.low) : 64 + lowest_bit(squares.high));
}
constexpr Square highest(Bits squares) {
    return static_cast<Square>(highest_bit(squares));
}
constexpr Square highest(SquareSet squares) {
    return static_cast<Square>(squares.high != 0 ? 64 + highest_bit(squares.high) : highest_bit(squares.low));
}

template <class Set>
constexpr Set without_lowest(Set squares) {
    return squares & (squares - only<Set>(0));
}
template <class Set>
constexpr bool several(Set squares) {
    return static_cast<bool>(without_lowest(squares));
}

/// Moves every square by that many places in their numbering.
template <class Set>
constexpr Set shifted(Set squares, int by) {
    return by >= 0 ? squares << by : squares >> -by;
}

/// An array of sets. The low words lie together, so that a small board never loads the high ones.
template <int Size>
struct Sets {
    std::array<std::array<Bits, Size>, 2> words{};

    template <class Set = SquareSet>
    Set at(int i) const {
        return as<Set>(SquareSet{words[0][i], words[1][i]});
    }
    bool has(int i, int square) const { return fairy::has(words[square >> 6][i], square & 63); }
    void add(int i, SquareSet squares) {
        words[0][i] |= squares.low;
        words[1][i] |= squares.high;
    }
};

using BySquare = Sets<max_squares>;

/// `for (const Square square : Each{squares})` visits them in rising order.
template <class Set>
struct Each {
    Set rest;

    constexpr explicit Each(Set squares) : rest(squares) {}
    constexpr Each begin() const { return *this; }
    constexpr Each end() const { return *this; }
    constexpr bool operator!=(const Each& /*end*/) const { return static_cast<bool>(rest); }
    constexpr Square operator*() const { return lowest(rest); }
    constexpr void operator++() { rest = without_lowest(rest); }
};

}  // namespace nihilo::fairy
