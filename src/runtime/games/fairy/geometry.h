// The lines of a board of any shape, and what a slider sees along them.
#pragma once

#include "games/fairy/spec.h"

namespace nihilo::fairy {

struct Geometry {
    /// A line is two rays: number `line` towards the higher squares, and `line + line_count` back.
    enum Line : std::uint8_t { along_rank, along_file, diagonal, antidiagonal, line_count };

    explicit Geometry(const Spec& spec);

    SquareSet board{};  ///< Without the walls.
    SquareSet dark{};
    std::array<SquareSet, max_board_width> files{};
    std::array<SquareSet, max_board_width> ranks{};
    SquareSet last_file{};
    BySquare ring;   ///< The neighbours.
    BySquare lines;  ///< All eight rays.
    std::array<Sets<2 * line_count>, max_squares> rays;
    std::array<BySquare, max_squares> between;  ///< Empty for two squares that share no line.

    /// The squares up to the first blocker each way, by obstruction difference: subtracting the nearest
    /// blocker below from the blockers above changes just the bits from the one to the nearest of the others.
    template <class Set>
    Set seen_along(int line, Square from, Set occupied) const {
        const Set up = rays[from].at<Set>(line);
        const Set down = rays[from].at<Set>(line + line_count);
        const Set above = occupied & up;
        const Set nearest_below = only<Set>(highest((occupied & down) | only<Set>(0)));
        return (up | down) & (above ^ (above - nearest_below));
    }
    template <class Set>
    Set seen_straight(Square from, Set occupied) const {
        return seen_along(along_rank, from, occupied) | seen_along(along_file, from, occupied);
    }
    template <class Set>
    Set seen_diagonally(Square from, Set occupied) const {
        return seen_along(diagonal, from, occupied) | seen_along(antidiagonal, from, occupied);
    }
    template <class Set>
    Set seen(Square from, Set occupied) const {
        return seen_straight(from, occupied) | seen_diagonally(from, occupied);
    }

    SquareSet whole(int line, Square through) const {
        return rays[through].at(line) | only(through) | rays[through].at(line + line_count);
    }
    bool share_rank_or_file(Square a, Square b) const {
        return has(whole(along_rank, a) | whole(along_file, a), b);
    }
};

}  // namespace nihilo::fairy
