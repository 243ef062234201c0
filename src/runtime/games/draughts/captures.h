// Finds captures: whether there is one, and every route that one can take.
#pragma once

#include <utility>

#include "games/draughts/position.h"

namespace nihilo::draughts {

/// The enemies that have an empty square behind them in that direction.
template <const Variant& V>
constexpr Bits exposed(Direction direction, Bits enemies, Bits empty) {
    return enemies & V.grid.step(empty, reverse(direction));
}

/// Those of `pieces` that can jump an adjacent enemy in that direction.
template <const Variant& V>
constexpr Bits jumpers(Bits pieces, Direction direction, Bits enemies, Bits empty) {
    return pieces & V.grid.step(exposed<V>(direction, enemies, empty), reverse(direction));
}

/// The pieces of `side` that can capture.
template <const Variant& V>
[[gnu::always_inline]] inline Bits capturers(const Position& position, Side side) {
    const Bits enemies = position.pieces(opponent(side));
    const Bits empty = V.grid.squares ^ position.occupied();
    const Bits kings = position.kings(side);
    Bits found = 0;
    if constexpr (!V.men_capture_backwards) {
        for (int which = 0; which < V.grid.man_direction_count(); ++which) {
            found |= jumpers<V>(position.pieces(side), V.grid.man_direction(side, which), enemies, empty);
        }
        if (kings == 0) return found;
    }
    const Bits all_round = V.men_capture_backwards ? position.pieces(side) : kings;
    for (Direction direction = 0; direction < direction_count; ++direction) {
        found |= jumpers<V>(all_round, direction, enemies, empty);
    }
    if constexpr (V.flying_kings) {
        for (const Square king : EachSquare{kings}) {
            bool jumps = false;
            for (Direction direction = 0; direction < direction_count; ++direction) {
                jumps |= V.grid.blocker_among(king, direction, ~empty, exposed<V>(direction, enemies, empty));
            }
            found |= jumps ? bit(king) : 0;
        }
    }
    return found;
}

/// A route so far, as a chain of jumps that lives on the stack. Its first link is the origin.
struct Jump {
    const Jump* previous;
    Bits captured;  ///< By this jump and all before it.
    Square landing;
};

/// Calls `finish(move, last_jump)` for each route that the mover cannot extend. It knows no majority rule.
template <const Variant& V, class Finish>
class RouteFinder {
public:
    RouteFinder(const Position& position, Square origin, Finish& finish)
        : finish_(finish),
          enemies_(position.pieces(opponent(position.mover))),
          occupied_(position.occupied() ^ bit(origin)),
          mover_(position.mover),
          origin_(origin),
          king_(position.is_king(origin)) {}

    void run() {
        const Jump start{nullptr, 0, origin_};
        if (V.flying_kings && king_) {
            fly_on(start, 0);
        } else {
            hop_on(start, adjacent_victims(start));
        }
    }

private:
    /// A set of directions.
    static constexpr unsigned only(Direction direction) { return 1U << direction; }

    Bits obstacles(Bits captured) const { return V.removes_at_once ? occupied_ ^ captured : occupied_; }
    void finish(const Jump& last) { finish_(Move{last.captured, origin_, last.landing}, last); }

    /// The adjacent pieces that can be jumped next. One set for all directions spares a branch for each.
    Bits adjacent_victims(const Jump& last) const {
        const Bits empty = V.grid.squares ^ obstacles(last.captured);
        const auto towards = [&](Direction direction) {
            return exposed<V>(direction, V.grid.step(bit(last.landing), direction), empty);
        };
        Bits squares = 0;
        if (V.men_capture_backwards || king_) {
            for (Direction direction = 0; direction < direction_count; ++direction)
                squares |= towards(direction);
        } else {
            for (int which = 0; which < V.grid.man_direction_count(); ++which) {
                squares |= towards(V.grid.man_direction(mover_, which));
            }
        }
        return squares & (enemies_ ^ last.captured);
    }

    /// Follows the jump over each of `victims`, which are adjacent.
    void hop_on(const Jump& last, Bits victims) {
        for (const Square victim : EachSquare{victims}) {
            const auto landing = static_cast<Square>(2 * index(victim) - index(last.landing));
            const Jump next{&last, last.captured | bit(victim), landing};
            if (V.crowns_in_passing && (bit(landing) & V.grid.crowning_row(mover_)) != 0) {
                if (!fly_on(next, 0)) finish(next);
            } else if (const Bits further = adjacent_victims(next); further != 0) {
                hop_on(next, further);
            } else {
                finish(next);
            }
        }
    }

    /// Follows every jump of a flying king, except in the `barred` directions. False if there is none.
    bool fly_on(const Jump& last, unsigned barred) {
        const Bits occupied = obstacles(last.captured);
        bool jumped = false;
        for (Direction direction = 0; direction < direction_count; ++direction) {
            if ((barred & only(direction)) != 0) continue;
            const Bits targets = exposed<V>(direction, enemies_ ^ last.captured, V.grid.squares ^ occupied);
            if (!V.grid.blocker_among(last.landing, direction, occupied, targets)) continue;
            jumped = true;
            const Bits victim = V.grid.blocker(last.landing, direction, occupied);
            land(last, victim, direction, V.grid.slide(lowest_square(victim), direction, occupied));
        }
        return jumped;
    }

    /// A king may stop behind its victim only if it can capture on from none of the landing squares.
    void land(const Jump& last, Bits victim, Direction direction, Bits landings) {
        const Bits nearest = V.grid.step(victim, direction);
        bool goes_on = false;
        for (const Square landing : EachSquare{landings}) {
            // Going straight on is the same from every landing square, so only the nearest tries it.
            const unsigned barred =
                only(reverse(direction)) | (bit(landing) == nearest ? 0 : only(direction));
            goes_on |= fly_on({&last, last.captured | victim, landing}, barred);
        }
        if (goes_on) return;
        for (const Square landing : EachSquare{landings}) finish({&last, last.captured | victim, landing});
    }

    Finish& finish_;
    Bits enemies_;
    Bits occupied_;  ///< Without the moving piece, which may cross its own square.
    Side mover_;
    Square origin_;
    bool king_;
};

/// Appends finished routes to a move list: each move once, and under the majority rule only the longest.
///
/// A full list keeps the captures that come first in `Move`'s order. So it never overflows, all that it holds
/// is legal, and the codes of those moves are what a longer list would give them.
template <bool MajorityRule>
class CaptureList {
public:
    explicit CaptureList(MoveList& moves) : moves_(moves), first_(moves.size()) {}

    void operator()(Move move, const Jump& /*last*/) {
        if constexpr (MajorityRule) {
            const int taken = count_bits(move.captured);
            if (taken < most_taken_) return;
            if (taken > most_taken_) moves_.resize(first_);
            most_taken_ = taken;
        }
        for (int i = first_; i < moves_.size(); ++i) {
            if (moves_[i] == move) return;
        }
        if (moves_.size() < MoveList::capacity) return moves_.push_back(move);
        for (int i = first_; i < moves_.size(); ++i) {
            if (move < moves_[i]) std::swap(move, moves_[i]);
        }
    }

private:
    MoveList& moves_;
    int first_;
    int most_taken_ = 0;
};

}  // namespace nihilo::draughts
