// The three draughts boards as bit layouts. Rank 0 is the first side's back rank, and file 0 is on its left.
//
// A diagonal board skips one bit after every second rank. Each diagonal step is then one fixed shift, and a
// step over an edge lands on a bit that is no square. The 8x8 board's lowest ranks:
//
//       9   .  10   .  11   .  12   .   (13)
//       .   5   .   6   .   7   .   8
//       0   .   1   .   2   .   3   .   (4)
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/bits.h"
#include "core/side.h"

namespace nihilo::draughts {

/// A square's bit. Move codes are made of these, so the layout never changes.
enum class Square : std::uint8_t {};

constexpr int index(Square square) {
    return static_cast<int>(square);
}
constexpr Bits bit(Square square) {
    return nihilo::bit(index(square));
}
constexpr Square lowest_square(Bits squares) {
    return static_cast<Square>(lowest_bit(squares));
}
using EachSquare = EachBit<Square>;
using nihilo::bit;
using nihilo::index;

/// 0 and 1 lead to higher bits: up-left and up-right, or up and right. 2 and 3 are their reverses.
using Direction = int;
inline constexpr int direction_count = 4;

constexpr Direction reverse(Direction direction) {
    return direction ^ 2;
}

class Grid {
public:
    int size;       ///< Files, and ranks.
    bool diagonal;  ///< Play is on the dark squares only.
    int count = 0;  ///< Of squares that are played on.
    Bits squares = 0;

    constexpr Grid(int files, bool on_diagonals) : size(files), diagonal(on_diagonals) {
        const int up = diagonal ? size / 2 : size;
        const int right = diagonal ? up + 1 : 1;
        offsets_ = {up, right, -up, -right};
        for (int rank = 0; rank < size; ++rank) {
            for (int file = 0; file < size; ++file) {
                if (holds(file, rank)) add_square(file, rank);
            }
        }
    }

    constexpr bool holds(int file, int rank) const {
        return file >= 0 && file < size && rank >= 0 && rank < size && (!diagonal || (file + rank) % 2 == 0);
    }
    constexpr Square square_at(int file, int rank) const {
        return static_cast<Square>(diagonal ? (rank * (size + 1) + file) / 2 : rank * size + file);
    }
    constexpr int file_of(Square square) const { return places_[index(square)].file; }
    constexpr int rank_of(Square square) const { return places_[index(square)].rank; }

    /// The squares counted without gaps, from 0, rank by rank.
    constexpr int ordinal(Square square) const { return places_[index(square)].ordinal; }
    constexpr Square nth(int number) const { return in_order_[number]; }
    /// The square as `side` sees it: the second side's perspective is the half turn.
    constexpr Square seen_by(Side side, Square square) const {
        return side == Side::first ? square : nth(count - 1 - ordinal(square));
    }

    /// The rank that lies `steps` ahead of the side's back rank.
    constexpr Bits row(Side side, int steps) const {
        return ranks_[side == Side::first ? steps : size - 1 - steps];
    }
    constexpr Bits crowning_row(Side side) const { return row(side, size - 1); }
    constexpr Bits left_half(Side side) const { return side == Side::first ? left_ : squares ^ left_; }
    constexpr Bits long_diagonal() const { return bit(0) | ray(Square{}, 1); }

    /// A man steps in two directions on a diagonal board, and in three on the orthogonal one.
    constexpr int man_direction_count() const { return diagonal ? 2 : 3; }
    constexpr Direction man_direction(Side side, int which) const {
        return diagonal || which == 0 ? 2 * index(side) + which : 2 * which - 1;
    }

    constexpr int offset(Direction direction) const { return offsets_[direction]; }
    /// Every square moved one step. The result may hold bits that are no squares, so mask it before use.
    constexpr Bits step(Bits from, Direction direction) const {
        return std::rotl(diagonal ? from : from & may_step_[direction], offset(direction));
    }

    /// All squares beyond `from`, up to the edge.
    constexpr Bits ray(Square from, Direction direction) const { return rays_[index(from)][direction]; }
    /// The nearest occupied square of a ray, or none.
    constexpr Bits blocker(Square from, Direction direction, Bits occupied) const {
        const Bits met = ray(from, direction) & occupied;
        return met & (direction < 2 ? ~met + 1 : bit(highest_bit(met | 1)));
    }
    /// Whether the blocker is one of `wanted`, which are occupied. Comparing the two parts of the ray spares
    /// a slow bit scan.
    constexpr bool blocker_among(Square from, Direction direction, Bits occupied, Bits wanted) const {
        if (direction < 2) return (blocker(from, direction, occupied) & wanted) != 0;
        return (ray(from, direction) & wanted) > (ray(from, direction) & occupied & ~wanted);
    }
    /// The empty squares of a ray before its blocker.
    constexpr Bits slide(Square from, Direction direction, Bits occupied) const {
        const Bits met = ray(from, direction) & occupied;
        return ray(from, direction) & ~met & (direction < 2 ? met - 1 : ~Bits{0} << highest_bit(met | 1));
    }

private:
    struct Place {
        std::uint8_t file = 0;
        std::uint8_t rank = 0;
        std::uint8_t ordinal = 0;
    };

    constexpr void add_square(int file, int rank) {
        const Square square = square_at(file, rank);
        places_[index(square)] = {static_cast<std::uint8_t>(file), static_cast<std::uint8_t>(rank),
                                  static_cast<std::uint8_t>(count)};
        in_order_[count++] = square;
        squares |= bit(square);
        ranks_[rank] |= bit(square);
        if (file < size / 2) left_ |= bit(square);
        for (Direction direction = 0; direction < direction_count; ++direction) {
            const int sign = direction < 2 ? 1 : -1;
            const int files = direction % 2 == 1 ? sign : (diagonal ? -sign : 0);
            const int ranks = direction % 2 == 0 || diagonal ? sign : 0;
            for (int far = 1; holds(file + far * files, rank + far * ranks); ++far) {
                rays_[index(square)][direction] |= bit(square_at(file + far * files, rank + far * ranks));
                may_step_[direction] |= bit(square);
            }
        }
    }

    std::array<int, direction_count> offsets_{};
    std::array<Bits, direction_count> may_step_{};
    Bits left_ = 0;
    std::array<Bits, 10> ranks_{};
    std::array<Place, 64> places_{};
    std::array<Square, 64> in_order_{};
    std::array<std::array<Bits, direction_count>, 64> rays_{};
};

inline constexpr Grid diagonal_8{8, true};
inline constexpr Grid diagonal_10{10, true};
inline constexpr Grid orthogonal_8{8, false};

}  // namespace nihilo::draughts
