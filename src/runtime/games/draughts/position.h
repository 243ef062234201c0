// A draughts position and move. Every variant uses the same two types.
#pragma once

#include <array>
#include <cstdint>

#include "core/fixed_list.h"
#include "games/draughts/grid.h"

namespace nihilo::draughts {

/// Plies towards each kind of draw. They stop at 255.
struct Counters {
    std::uint8_t reversible = 0;  ///< Since a capture or a man's advance.
    std::uint8_t lone_king = 0;   ///< Counted against a lone king's attacker, in the present kind of ending.
    std::uint8_t balance = 0;     ///< Since a capture or a promotion, in a small ending with kings each.

    constexpr int all() const { return reversible | lone_king << 8 | balance << 16; }
};

/// The steps that one king has made in a row, where a rule limits them. All bits are 0 if there is no run.
struct KingRun {
    static constexpr int longest = 3;

    std::uint8_t bits = 0;

    static constexpr KingRun of(Square king, int steps) {
        return {static_cast<std::uint8_t>(steps * max_squares + index(king))};
    }
    constexpr Square king() const { return static_cast<Square>(bits % max_squares); }
    constexpr int steps() const { return bits / max_squares; }
};

struct Position {
    std::array<Bits, 2> sides{};
    Bits all_kings = 0;
    Side mover = Side::first;
    bool must_capture = false;  ///< Follows from the rest. Every node asks for it several times.
    Counters counters;
    bool plays_on_with_one_each = false;  ///< In a search only, whose client ignores that Turkish draw.
    std::array<KingRun, 2> king_runs{};

    constexpr Bits pieces(Side side) const { return sides[index(side)]; }
    constexpr Bits men(Side side) const { return pieces(side) & ~all_kings; }
    constexpr Bits kings(Side side) const { return pieces(side) & all_kings; }
    constexpr Bits occupied() const { return sides[0] | sides[1]; }
    constexpr bool is_king(Square square) const { return (all_kings & bit(square)) != 0; }
    constexpr bool both_have_kings() const { return kings(Side::first) != 0 && kings(Side::second) != 0; }
    /// The square must be occupied.
    constexpr Side owner(Square square) const {
        return (sides[0] & bit(square)) != 0 ? Side::first : Side::second;
    }
    constexpr unsigned both_king_runs() const { return king_runs[0].bits | king_runs[1].bits << 8U; }
    /// Equality as the repetition rule sees it.
    constexpr bool repeats(const Position& other) const {
        return sides[0] == other.sides[0] && sides[1] == other.sides[1] && all_kings == other.all_kings &&
               mover == other.mover && both_king_runs() == other.both_king_runs();
    }
};

/// Routes that share their ends and their captured pieces are one move. A capture may end where it began.
struct Move {
    Bits captured;
    Square from;
    Square to;
    bool crowns;  ///< It turns a man into a king. That follows from the rest, and the position.

    constexpr bool operator==(const Move& other) const {
        return captured == other.captured && from == other.from && to == other.to;
    }
    /// The order in which move codes number captures.
    constexpr bool operator<(const Move& other) const {
        if (from != other.from) return from < other.from;
        return to != other.to ? to < other.to : captured < other.captured;
    }
};

/// Steps always fit, since each of at most 63 empty squares is reached from at most four directions. Composed
/// positions with many flying kings can have more captures than fit: the readers refuse those, and
/// `CaptureList` checks for room in case one arises in play.
using MoveList = FixedList<Move, 256>;

}  // namespace nihilo::draughts
