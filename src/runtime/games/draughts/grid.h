// A draughts board as a bit layout. Rank 0 is the first side's back rank, and file 0 is on its left.
//
// A diagonal board skips one bit after every second rank, or after each if its width is odd. Each diagonal
// step is then one fixed shift, and a step over an edge lands on a bit that is no square. The 8x8 board's
// lowest ranks:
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

/// 0 and 1 lead to higher bits: up-left and up-right, or up and right. 2 and 3 are their reverses. A diagonal
/// board has four more, for Frisian captures: 4 to 7 lead up, right, down and left, over a light square.
using Direction = int;
inline constexpr int direction_count = 4;

constexpr Direction reverse(Direction direction) {
    return direction ^ 2;
}
constexpr bool rises(Direction direction) {
    return (direction & 2) == 0;
}

/// Which squares are played on.
enum class Layout : std::uint8_t { dark_a1, light_a1, orthogonal };

inline constexpr int max_board_side = 10;
inline constexpr int max_squares = 64;

/// It must look the same to both sides, so a diagonal board's files and ranks are both even or both odd.
class Grid {
public:
    int files;
    int ranks;
    bool diagonal;  ///< Play is on the dark squares only.
    int count = 0;  ///< Of squares that are played on.
    Bits squares = 0;

    constexpr Grid(int file_count, int rank_count, Layout layout)
        : files(file_count),
          ranks(rank_count),
          diagonal(layout != Layout::orthogonal),
          dark_parity_(layout == Layout::light_a1 ? 1 : 0),
          stride_(diagonal ? (files + 1) | 1 : files) {
        const int up = diagonal ? stride_ / 2 : files;
        const int right = diagonal ? up + 1 : 1;
        offsets_ = {up, right, -up, -right, stride_, 1, -stride_, -1};
        for (int rank = 0; rank < ranks; ++rank) {
            for (int file = 0; file < files; ++file) {
                if (holds(file, rank)) add_square(file, rank);
            }
        }
    }

    constexpr bool holds(int file, int rank) const {
        return file >= 0 && file < files && rank >= 0 && rank < ranks &&
               (!diagonal || (file + rank) % 2 == dark_parity_);
    }
    constexpr Square square_at(int file, int rank) const {
        return static_cast<Square>((rank * stride_ + file) / (diagonal ? 2 : 1));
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
    /// Whether left and right can be swapped without putting dark squares on light ones.
    constexpr bool has_mirror() const { return has_mirror_; }

    /// The rank that lies `steps` ahead of the side's back rank.
    constexpr Bits row(Side side, int steps) const {
        return ranks_[side == Side::first ? steps : ranks - 1 - steps];
    }
    constexpr Bits crowning_row(Side side) const { return crowning_rows_[index(side)]; }
    /// A middle file is in neither side's left half.
    constexpr Bits left_half(Side side) const { return left_halves_[index(side)]; }
    /// The diagonals that begin in a dark corner.
    constexpr Bits long_diagonal() const { return long_diagonal_; }

    /// A man steps in two directions on a diagonal board, and in three on an orthogonal one.
    constexpr int man_direction_count() const { return diagonal ? 2 : 3; }
    /// On a diagonal board, 2 to 4 are forward and sideways, as Frisian men capture.
    constexpr Direction man_direction(Side side, int which) const {
        if (diagonal && which < 2) return 2 * index(side) + which;
        const int straight = diagonal ? which - 2 : which;
        return (diagonal ? direction_count : 0) + (straight == 0 ? 2 * index(side) : 2 * straight - 1);
    }

    constexpr int offset(Direction direction) const { return offsets_[direction]; }
    /// Every square moved one step. The result may hold bits that are no squares, so mask it before use.
    constexpr Bits step(Bits from, Direction direction) const {
        const bool may_wrap = !diagonal || direction >= direction_count;
        return std::rotl(may_wrap ? from & may_step_[direction] : from, offset(direction));
    }

    /// All squares beyond `from`, up to the edge.
    constexpr Bits ray(Square from, Direction direction) const {
        if (direction < direction_count) return rays_[index(from)][direction];
        const Bits line = direction % 2 == 0 ? files_[file_of(from)] : ranks_[rank_of(from)];
        return line & (rises(direction) ? ~Bits{1} << index(from) : bit(from) - 1);
    }
    /// The nearest occupied square of a ray, or none.
    constexpr Bits blocker(Square from, Direction direction, Bits occupied) const {
        const Bits met = ray(from, direction) & occupied;
        return met & (rises(direction) ? ~met + 1 : bit(highest_bit(met | 1)));
    }
    /// Whether the blocker is one of `wanted`, which are occupied. Comparing the two parts of the ray spares
    /// a slow bit scan.
    constexpr bool blocker_among(Square from, Direction direction, Bits occupied, Bits wanted) const {
        if (rises(direction)) return (blocker(from, direction, occupied) & wanted) != 0;
        return (ray(from, direction) & wanted) > (ray(from, direction) & occupied & ~wanted);
    }
    /// The empty squares of a ray before its blocker.
    constexpr Bits slide(Square from, Direction direction, Bits occupied) const {
        const Bits met = ray(from, direction) & occupied;
        return ray(from, direction) & ~met & (rises(direction) ? met - 1 : ~Bits{0} << highest_bit(met | 1));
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
        files_[file] |= bit(square);
        ranks_[rank] |= bit(square);
        const int to_right = files - 1 - file;
        const int to_top = ranks - 1 - rank;
        if (to_top == 0 || rank == 0) crowning_rows_[rank == 0 ? 1 : 0] |= bit(square);
        if (file != to_right) left_halves_[file < to_right ? 0 : 1] |= bit(square);
        if (file == rank || to_right == to_top || file == to_top || to_right == rank)
            long_diagonal_ |= bit(square);
        for (Direction direction = 0; direction < direction_count; ++direction) add_rays(square, direction);
    }

    constexpr void add_rays(Square square, Direction direction) {
        const int file = file_of(square);
        const int rank = rank_of(square);
        const int sign = rises(direction) ? 1 : -1;
        const int across = direction % 2 == 1 ? sign : 0;
        const int along = sign - across;
        const int file_step = diagonal ? across - along : across;
        const int rank_step = diagonal ? sign : along;
        for (int far = 1; holds(file + far * file_step, rank + far * rank_step); ++far) {
            rays_[index(square)][direction] |= bit(square_at(file + far * file_step, rank + far * rank_step));
            may_step_[direction] |= bit(square);
        }
        if (holds(file + 2 * across, rank + 2 * along)) may_step_[direction_count + direction] |= bit(square);
    }

    int dark_parity_;
    int stride_;  ///< A rank's squares, light ones included, and the gap after it.
    bool has_mirror_ = !diagonal || files % 2 == 1;
    std::array<int, 2 * direction_count> offsets_{};
    std::array<Bits, 2 * direction_count> may_step_{};
    std::array<Bits, 2> crowning_rows_{};
    std::array<Bits, 2> left_halves_{};
    Bits long_diagonal_ = 0;
    std::array<Bits, max_board_side> files_{};
    std::array<Bits, max_board_side> ranks_{};
    std::array<Place, max_squares> places_{};
    std::array<Square, max_squares> in_order_{};
    std::array<std::array<Bits, direction_count>, max_squares> rays_{};
};

}  // namespace nihilo::draughts
