// A piece's steps, compiled to the squares that it reaches from each square.
#pragma once

#include <span>

#include "games/fairy/geometry.h"

namespace nihilo::fairy {

/// One side's piece of one kind, as it moves, or captures, or makes its initial move.
struct Movement {
    /// A target that needs a path to be empty, which is not simply the line to it.
    struct Detour {
        SquareSet path;
        Square to;
    };

    /// `targets(from)` gives the squares on which it may land.
    void compile(const Spec& spec, Side side, std::span<const Step> steps, const BySquare& targets);

    bool straight = false;  ///< It has `slides` along ranks or files.
    bool diagonal = false;
    bool hopping = false;  ///< It has `hops` or `grasshops`.
    /// The squares between it and a target do not always settle whether it gets there.
    bool unusual = false;
    BySquare leaps;
    BySquare slides;
    BySquare hops;
    BySquare grasshops;
    BySquare reach;  ///< Every square that it might get to, whatever stands on the board.
    std::array<std::vector<Detour>, max_squares> detours;
};

/// Of the hops and detours alone. No hop goes over the `shunned` squares.
SquareSet unusual_destinations(const Geometry& geometry, const Movement& movement, Square from,
                               SquareSet occupied, SquareSet shunned);

/// Where it can land, whatever stands there.
template <class Set>
Set destinations(const Geometry& geometry, const Movement& movement, Square from, Set occupied,
                 Set shunned = {}) {
    Set seen{};
    if (movement.straight) seen = geometry.seen_straight(from, occupied);
    if (movement.diagonal) seen |= geometry.seen_diagonally(from, occupied);
    Set squares = movement.leaps.at<Set>(from) | (seen & movement.slides.at<Set>(from));
    if (movement.unusual) [[unlikely]] {
        squares |=
            as<Set>(unusual_destinations(geometry, movement, from, widened(occupied), widened(shunned)));
    }
    return squares;
}

/// The squares whose pieces decide whether it gets from one square to the other.
SquareSet deciding_squares(const Geometry& geometry, const Movement& movement, Square from, Square to);

}  // namespace nihilo::fairy
