// A position of a chess-like game, and a move.
#pragma once

#include <numeric>

#include "core/fixed_list.h"
#include "core/result.h"
#include "games/fairy/spec.h"

namespace nihilo::fairy {

struct Tables;

/// A game is refused unless its rules prove that no position has more legal moves.
inline constexpr int max_moves = 4000;
/// On the board and in both hands together.
inline constexpr int max_pieces = 200;
inline constexpr int max_checks_to_win = 9;
inline constexpr int max_counter = 65535;  ///< Of the halfmove clock and the fullmove number.

struct alignas(4) Move {
    /// The two lowest bits tell apart the moves that can share an origin and a target.
    enum class Type : std::uint8_t {
        plain = 0,
        promotion = 1,  ///< The piece turns over, as in shogi.
        demotion = 2,
        pawn_promotion = 3,
        en_passant = 4,
        castling = 8,  ///< From the king's square to the rook's.
        pass = 12,     ///< From and to the king's square, or without a king the mover's lowest.
        drop = 16,
        promoted_drop = 17,
    };

    Square from;  ///< For a drop, `max_squares` plus the kind in hand.
    Square to;
    Type type;
    Kind kind;  ///< What the piece is when it has arrived.

    bool operator==(const Move&) const = default;

    bool is_drop() const { return type >= Type::drop; }
    Kind kind_in_hand() const { return static_cast<Kind>(from - max_squares); }
    bool changes_kind() const { return type != Type::plain && type <= Type::pawn_promotion; }
};

using MoveList = FixedList<Move, max_moves>;

/// What stands on a square, in a byte: a kind, whether it is promoted, and its side.
using Cell = std::uint8_t;
inline constexpr Cell empty_cell = no_kind;
inline constexpr Cell cell_kind_bits = 31;
inline constexpr Cell was_pawn = 32;
inline constexpr Cell turned_over = 64;  ///< The kind in such a cell is the one on its underside.

constexpr Cell cell_of(Side side, Kind kind, Cell mark = 0) {
    return static_cast<Cell>(index(side) << 7 | mark | kind);
}
constexpr Side side_of(Cell cell) {
    return static_cast<Side>(cell >> 7);
}

/// A side's tallies are its pieces in hand, by kind, and then these two.
inline constexpr int checks_tally = max_kinds;            ///< The checks that it still needs to win.
inline constexpr int former_pawns_tally = max_kinds + 1;  ///< Its cells that are marked `was_pawn`.
using Tallies = BySide<std::array<std::uint8_t, max_kinds + 2>>;

/// A rule that ends the game on the spot, and leaves no legal move.
enum class Finish : std::uint8_t { none, extinction, flag, castling, checks, connection, passes, full_board };

/// The kind of move that the mover has, and so must choose.
enum class Duty : std::uint8_t { none, capture, drop };

inline constexpr int castler = 2;  ///< In `Position::castling`, the place of the king.

/// It has no initial values, since `after` fills in just the part that the game uses.
struct Position {
    std::uint64_t hash;
    /// For correction history: of the slow-moving pieces, and of each side's others.
    std::array<std::uint32_t, 3> part_hashes;
    std::uint16_t halfmove_clock;
    std::uint16_t fullmove_number;
    std::uint16_t history;  ///< How many earlier positions this one could repeat.
    Side mover;
    std::uint8_t piece_count;
    BySide<Square> kings;                    ///< `no_square` for a side without one.
    BySide<Square> anchors;                  ///< The royal pieces that a network's inputs go by, or 0.
    BySide<std::array<Square, 3>> castling;  ///< The rooks by wing, and then the king; or `no_square`.
    Finish finish;
    Value value;  ///< Of that finish, for the mover.
    Duty duty;
    bool in_check;  ///< The mover's king or a pseudo-royal piece is.
    bool pseudo_royal_check;
    bool forced;              ///< It is in check, has one or two compulsory captures, or must answer a flag.
    bool captures_are_noisy;  ///< Not where the mover has to choose among many.
    bool after_pass;
    bool after_new_piece;  ///< The last move put a new kind of piece on the board, and captured nothing.
    Tallies tallies;
    std::array<Cell, max_squares> cells;

    SquareSet occupied;  ///< With the walls.
    BySide<SquareSet> by_side;
    SquareSet castlers;  ///< The squares in `castling`.
    SquareSet en_passant;
    SquareSet checkers;  ///< Of the mover's king.
    SquareSet pinned;    ///< The mover's pieces that alone shield its king from a slider.
    /// A move from or to these may expose a royal piece in a way that `pinned` and `checkers` do not cover.
    SquareSet delicate;
    std::array<SquareSet, max_kinds> by_kind;  ///< It comes last, so that the unused ones need no copying.

    template <class Set = SquareSet>
    Set pieces(Side side) const {
        return as<Set>(by_side[index(side)]);
    }
    template <class Set = SquareSet>
    Set pieces(Side side, Kind kind) const {
        return pieces<Set>(side) & as<Set>(by_kind[kind]);
    }
    Square king(Side side) const { return kings[index(side)]; }
    int tally(Side side, int which) const { return tallies[index(side)][which]; }
    int in_hand(Side side) const {
        return std::accumulate(&tallies[index(side)][0], &tallies[index(side)][max_kinds], 0);
    }
};

/// Checks the setup against the rules and the limits. The error begins with the FEN's field at fault. An en
/// passant square that the rules would not have left is dropped.
Result<Position> complete(const Tables& tables, const Setup& setup);

Setup setup_of(const Tables& tables, const Position& position);

/// The move must be legal.
Position after(const Tables& tables, const Position& position, Move move);

/// The position with only its pieces moved: enough to ask what they attack.
Position rearranged(const Tables& tables, const Position& position, Move move);

/// Works out what follows from the pieces and the mover: the kings, checks, pins, duty and finish.
void settle(const Tables& tables, Position& position);

/// A null move, for the search. The position must not be forced.
Position after_null_move(const Tables& tables, const Position& position);

/// Where the piece that the move captures stands, or `no_square`.
Square victim_square(const Tables& tables, const Position& position, Move move);

/// Where the king and the rook land.
struct CastlingTargets {
    Square king;
    Square rook;
};
CastlingTargets castling_targets(const Spec& spec, Side side, Move move);
bool castles_on_board(const Spec& spec, int wing);

/// What a move explodes or turns over, besides the piece that moves and the one that it captures.
SquareSet side_effects(const Tables& tables, const Position& position, Move move);

}  // namespace nihilo::fairy
