// Finds captures: whether there is one, and every route that one can take.
#pragma once

#include <utility>

#include "games/draughts/variant.h"

namespace nihilo::draughts {

/// The enemies that have an empty square behind them in that direction.
[[gnu::always_inline]] constexpr Bits exposed(const Grid& grid, Direction direction, Bits enemies,
                                              Bits empty) {
    return enemies & grid.step(empty, reverse(direction));
}

/// Those of `pieces` that can jump an adjacent enemy in that direction.
[[gnu::always_inline]] constexpr Bits jumpers(const Grid& grid, Bits pieces, Direction direction,
                                              Bits enemies, Bits empty) {
    return pieces & grid.step(exposed(grid, direction, enemies, empty), reverse(direction));
}

/// The pieces of `side` that can capture.
[[gnu::always_inline]] inline Bits capturers(const Variant& variant, const Position& position, Side side) {
    const Grid& grid = variant.grid;
    const Bits enemies = position.pieces(opponent(side));
    const Bits empty = grid.squares ^ position.occupied();
    const Bits kings = position.kings(side);
    Bits found = 0;
    const bool men_jump_as_kings = variant.men_capture_backwards && variant.men_capture_kings;
    if (!men_jump_as_kings) {
        const Bits prey = variant.men_capture_kings ? enemies : position.men(opponent(side));
        for (int which = 0; which < variant.man_capture_count(); ++which) {
            found |=
                jumpers(grid, position.pieces(side), variant.man_capture_direction(side, which), prey, empty);
        }
        if (kings == 0) return found;
    }
    const Bits all_round = men_jump_as_kings ? position.pieces(side) : kings;
#pragma GCC unroll 4  // So that each shift is a constant. Every node comes here.
    for (Direction direction = 0; direction < direction_count; ++direction) {
        found |= jumpers(grid, all_round, direction, enemies, empty);
    }
    for (Direction direction = direction_count; direction < variant.capture_direction_count(); ++direction) {
        found |= jumpers(grid, all_round, direction, enemies, empty);
    }
    for (const Square king : EachSquare{variant.flying_kings ? kings : 0}) {
        bool jumps = false;
        for (Direction direction = 0; direction < variant.capture_direction_count(); ++direction) {
            jumps |= grid.blocker_among(king, direction, ~empty, exposed(grid, direction, enemies, empty));
        }
        found |= jumps ? bit(king) : 0;
    }
    return found;
}

/// A route so far, as a chain of jumps that lives on the stack. Its first link is the origin.
struct Jump {
    const Jump* previous;
    Bits captured;  ///< By this jump and all before it.
    Square landing;
};

/// Calls `finish(move, merit, last_jump)` for each route that one piece cannot extend, whatever its merit.
template <class Source, class Finish>
class RouteFinder {
public:
    RouteFinder(const Variant& variant, const Position& position, Square origin, Finish& finish)
        : given_(variant),
          finish_(finish),
          enemies_(position.pieces(opponent(position.mover))),
          kings_(position.all_kings),
          occupied_(position.occupied() ^ bit(origin)),
          mover_(position.mover),
          origin_(origin),
          began_as_king_(position.is_king(origin)) {}

    /// False if it stopped at the variant's limit on routes.
    bool run() {
        jump_on({nullptr, 0, origin_}, 0);
        return !exhausted();
    }

private:
    /// A set of directions.
    static constexpr unsigned only(Direction direction) { return 1U << direction; }

    const Variant& variant() const { return Source::rules(given_); }
    const Grid& grid() const { return variant().grid; }
    bool is_king() const {
        return began_as_king_ || (variant().crowning == Crowning::in_passing && crowned_);
    }
    bool on_last_row(const Jump& jump) const {
        return (bit(jump.landing) & grid().crowning_row(mover_)) != 0;
    }
    bool exhausted() const { return variant().route_limit != 0 && routes_ > variant().route_limit; }
    Bits obstacles(Bits captured) const {
        return variant().removes_at_once ? occupied_ ^ captured : occupied_;
    }

    void finish(const Jump& last) {
        if (variant().route_limit != 0) ++routes_;
        const bool crowns = !began_as_king_ && (is_king() || on_last_row(last));
        finish_(Move{last.captured, origin_, last.landing, crowns}, merit(last), last);
    }

    std::int64_t merit(const Jump& last) const {
        const Priority& weights = variant().priority;
        std::uint32_t king_order = 0;
        if (weights.early_kings != 0) {
            for (const Jump* jump = &last; jump->previous != nullptr; jump = jump->previous) {
                const Bits victim = jump->captured ^ jump->previous->captured;
                king_order = king_order >> 1 | ((victim & kings_) != 0 ? 1U << 31 : 0);
            }
        }
        return weights.per_piece * count_bits(last.captured) +
               weights.per_king * count_bits(last.captured & kings_) +
               (began_as_king_ ? weights.by_king : 0) + weights.early_kings * king_order;
    }

    /// Follows every next jump. A flying king leaves out the `barred` directions. False if there is none.
    bool jump_on(const Jump& last, unsigned barred) {
        if (variant().flying_kings && is_king()) return fly_on(last, barred);
        const Bits victims = adjacent_victims(last);
        hop_on(last, victims);
        return victims != 0;
    }

    /// The adjacent pieces that can be jumped next. One set for all directions spares a branch for each.
    Bits adjacent_victims(const Jump& last) const {
        const Bits empty = grid().squares ^ obstacles(last.captured);
        const auto towards = [&](Direction direction) {
            return exposed(grid(), direction, grid().step(bit(last.landing), direction), empty);
        };
        Bits squares = 0;
        if (variant().men_capture_backwards || is_king()) {
            for (Direction direction = 0; direction < variant().capture_direction_count(); ++direction)
                squares |= towards(direction);
        } else {
            for (int which = 0; which < variant().man_capture_count(); ++which) {
                squares |= towards(grid().man_direction(mover_, which));
            }
        }
        if (!variant().men_capture_kings && !is_king()) squares &= ~kings_;
        return squares & (enemies_ ^ last.captured);
    }

    /// Follows the jump over each of `victims`, which are adjacent.
    void hop_on(const Jump& last, Bits victims) {
        if (exhausted()) return;
        for (const Square victim : EachSquare{victims}) {
            const auto landing = static_cast<Square>(2 * index(victim) - index(last.landing));
            const Jump next{&last, last.captured | bit(victim), landing};
            if (variant().crowning != Crowning::at_end && !is_king() && on_last_row(next)) {
                crown(victim, next);
            } else if (const Bits further = adjacent_victims(next); further != 0) {
                hop_on(next, further);
            } else {
                finish(next);
            }
        }
    }

    /// The man has jumped `victim` to the last row, and becomes a king there and then.
    void crown(Square victim, const Jump& last) {
        if (variant().crowning == Crowning::stops) return finish(last);
        unsigned barred = 0;
        if (variant().removes_at_once && !variant().kings_turn_back) {
            for (Direction direction = 0; direction < variant().capture_direction_count(); ++direction) {
                if (grid().step(bit(last.landing), direction) == bit(victim)) barred = only(direction);
            }
        }
        crowned_ = true;
        if (!jump_on(last, barred)) finish(last);
        crowned_ = false;
    }

    bool fly_on(const Jump& last, unsigned barred) {
        if (exhausted()) return true;
        const Bits occupied = obstacles(last.captured);
        bool jumped = false;
        for (Direction direction = 0; direction < variant().capture_direction_count(); ++direction) {
            if ((barred & only(direction)) != 0) continue;
            const Bits targets =
                exposed(grid(), direction, enemies_ ^ last.captured, grid().squares ^ occupied);
            if (!grid().blocker_among(last.landing, direction, occupied, targets)) continue;
            jumped = true;
            const Bits victim = grid().blocker(last.landing, direction, occupied);
            land(last, victim, direction, grid().slide(lowest_square(victim), direction, occupied));
        }
        return jumped;
    }

    /// A king may stop behind its victim only if it can capture on from none of the landing squares.
    void land(const Jump& last, Bits victim, Direction direction, Bits landings) {
        const Bits nearest = grid().step(victim, direction);
        if (variant().landing == Landing::behind) landings = nearest;
        const unsigned backwards = variant().kings_turn_back ? 0 : only(reverse(direction));
        bool goes_on = false;
        for (const Square landing : EachSquare{landings}) {
            // Going straight on is the same from every landing square, so only the nearest tries it.
            const unsigned barred = backwards | (bit(landing) == nearest ? 0 : only(direction));
            goes_on |= fly_on({&last, last.captured | victim, landing}, barred);
        }
        if (goes_on) return;
        if (variant().landing == Landing::behind_last_king && (victim & kings_) != 0) landings = nearest;
        for (const Square landing : EachSquare{landings}) finish({&last, last.captured | victim, landing});
    }

    const Variant& given_;
    Finish& finish_;
    Bits enemies_;
    Bits kings_;
    Bits occupied_;  ///< Without the moving piece, which may cross its own square.
    Side mover_;
    Square origin_;
    bool began_as_king_;
    bool crowned_ = false;  ///< Earlier on the route that is being followed.
    int routes_ = 0;
};

/// Appends finished routes to a move list: each move once, and only those of the greatest merit. A move
/// crowns if any such route does.
///
/// A full list keeps the captures that come first in `Move`'s order. So it never overflows, all that it holds
/// is legal, and the codes of those moves are what a longer list would give them.
class CaptureList {
public:
    explicit CaptureList(MoveList& moves) : moves_(moves), first_(moves.size()) {}

    [[gnu::always_inline]] void operator()(Move move, std::int64_t merit, const Jump& /*last*/) {
        if (merit < best_merit_) return;
        if (merit > best_merit_) moves_.resize(first_);
        best_merit_ = merit;
        for (int i = first_; i < moves_.size(); ++i) {
            if (moves_[i] != move) continue;
            moves_[i].crowns |= move.crowns;
            return;
        }
        if (moves_.size() < MoveList::capacity) return moves_.push_back(move);
        replace_last(move);
    }

private:
    [[gnu::cold]] void replace_last(Move move) {
        for (int i = first_; i < moves_.size(); ++i) {
            if (move < moves_[i]) std::swap(move, moves_[i]);
        }
    }

    MoveList& moves_;
    int first_;
    std::int64_t best_merit_ = 0;
};

template <class Source>
bool can_capture(const Variant& given, const Position& position, Side side) {
    return capturers(Source::rules(given), position, side) != 0;
}

template <class Source>
bool add_captures(const Variant& given, const Position& position, MoveList& moves) {
    CaptureList list(moves);
    bool complete = true;
    for (const Square origin : EachSquare{capturers(Source::rules(given), position, position.mover)}) {
        complete &= RouteFinder<Source, CaptureList>(given, position, origin, list).run();
    }
    return complete;
}

}  // namespace nihilo::draughts
