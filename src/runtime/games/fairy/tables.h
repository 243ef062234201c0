// A game's rules, compiled at load to all that play and the search look up.
#pragma once

#include <bitset>
#include <memory>

#include "games/fairy/movement.h"
#include "games/fairy/position.h"
#include "games/game.h"

namespace nihilo::fairy {

/// One side's piece of one kind.
struct PieceTables {
    Kind kind = no_kind;
    bool captures_as_it_moves = false;
    bool has_initial_moves = false;
    bool may_change_kind = false;
    bool shuns_own_kind = false;
    bool promotion_is_noisy = false;
    bool resets_clock = false;
    SquareSet region{};
    SquareSet drop_squares{};
    SquareSet stuck{};      ///< Where it could never move again, if the rules forbid that.
    SquareSet flag_goal{};  ///< Where its arrival alone takes the flag.
    Movement moves;
    Movement captures;
    Movement initial_moves;
    BySquare free_reach;  ///< Of its moves, as if it had no region.
    BySquare passing;     ///< The targets of its moves that leave en passant squares behind.

    SquareSet reach(int from) const {
        return moves.reach.at(from) | captures.reach.at(from) | initial_moves.reach.at(from);
    }
};

/// What follows from a Cell.
struct CellFacts {
    Kind kind = no_kind;
    Kind in_hand = no_kind;              ///< What it is once captured.
    std::uint8_t piece = 0;              ///< Its place in `Tables::pieces`.
    std::uint8_t part = 0;               ///< Its place in `Position::part_hashes`.
    std::int16_t worth = 0;              ///< What capturing it wins.
    PieceSquare first_piece_square = 0;  ///< Its piece-square on a1.
};

/// The piece-squares of one side's tally. Number n is present while the tally exceeds n.
struct Slots {
    PieceSquare first = 0;
    int count = 0;
};

/// A way to lay the board onto itself, by reversing its files, its ranks, both or neither.
struct Turn {
    bool files = false;
    bool ranks = false;

    Square of(const Spec& spec, int square) const {
        const int file = spec.file_of(square);
        const int rank = spec.rank_of(square);
        return spec.square_at(files ? spec.files - 1 - file : file, ranks ? spec.ranks - 1 - rank : rank);
    }
};

/// features.h describes the numbering.
struct FeatureLayout {
    BySide<int> planes{};
    BySide<std::array<Slots, std::tuple_size_v<Tallies::value_type>>> slots{};
    std::vector<std::pair<Side, int>> tallies;  ///< Those that have slots.
    bool marks_white = false;  ///< The last piece-square before the spare plane is always present.
    int used = 0;              ///< The piece-squares before the spare plane.
    int most_listed = 0;
    std::optional<Turn> second_side;  ///< What makes Black's rules White's, if anything does.
    bool mirrors = false;             ///< The rules are the same on both wings.
};

/// Pieces of like worth form a tier, and should shun the attacks of the tiers below.
inline constexpr int tier_count = 5;

struct Tables {
    /// Nothing may be played until `find_fault` has passed them.
    explicit Tables(Spec rules);

    Spec spec;
    int squares;
    Kind kinds;
    bool wide;                   ///< The board needs both words of a SquareSet.
    std::size_t position_bytes;  ///< How much of a Position is in use.
    int piece_limit = 0;         ///< On the board and in the hands.
    int usual_pieces = 0;        ///< The most on the board, in a game from the start.
    std::bitset<256> forms;      ///< The cells that can occur in such a game.
    BySide<Kinds> kinds_in_play{};
    int clock_limit = 0;    ///< The halfmove clock that ends the game. Without that rule, it is out of reach.
    Kind anchor = no_kind;  ///< The king, or a piece that is as royal.

    // Which rules apply, so that a game pays only for its own.
    bool has_hands = false;
    bool marks_former_pawns = false;
    bool has_side_effects = false;
    bool has_unusual_attacks = false;
    bool has_passes = false;
    bool has_flags = false;
    bool has_connections = false;
    bool castling_can_win = false;
    bool has_finishes = false;
    bool vets_moves = false;  ///< Any move may be illegal for more than the king's safety.
    bool material_can_run_out = false;
    Kinds mating_kinds = 0;  ///< With one of these on the board, material suffices.

    // What suits the search.
    SearchTraits traits{};
    bool captures_are_noisy = true;
    bool has_goals = false;  ///< A move may be noisy by where it lands.
    bool weighs_exchanges = true;
    bool seeks_drop_mates = false;
    Kinds slow_kinds = 0;  ///< Pawns, and others that cannot go back.
    BySide<Kind> best_promotion{no_kind, no_kind};
    std::array<int, max_kinds> values{};
    std::array<Kind, max_kinds> by_worth{};
    std::array<std::uint8_t, max_kinds> tiers{};

    std::array<CellFacts, 256> cells{};
    std::vector<PieceTables> pieces;
    std::vector<std::uint64_t> piece_keys;  ///< By piece, then square.
    std::vector<Move> pawn_promotions;      ///< All that the rules allow, by origin, target and kind.
    FeatureLayout layout;
    Position start{};  ///< `compile` sets it, once it is known to be sound.
    Geometry geometry;
    /// By side, target and kind: the squares from which such a piece might capture there.
    BySide<std::array<Sets<max_kinds>, max_squares>> sources;

    const PieceTables& piece(Side side, Kind kind) const { return pieces[2 * kind + index(side)]; }
    const PieceTables& piece(Cell cell) const { return pieces[cells[cell].piece]; }
    Kind kind_of(Cell cell) const { return cells[cell].kind; }
    int forward(Side side) const { return side == white ? spec.files : -spec.files; }
    bool promotes_as_pawn(Side side, Kind kind) const {
        return kind == spec.pawn || (kind != spec.king && includes(spec.of(side).promoting_pawns, kind));
    }
    Cell cell_of(const Piece& piece) const;
    int count_at_start(Side side, Kind kind) const;  ///< On the board.
    /// False for a piece that can never help to mate, such as one that is kept far from the king.
    bool can_threaten_king(Side side, Kind kind) const;
};

/// The kinds of a set, for a range-based loop.
constexpr EachBit<Kind> each_kind(Kinds kinds) {
    return {kinds};
}
constexpr Kinds only_kind(Kind kind) {
    return kind == no_kind ? 0 : Kinds{1} << kind;
}

}  // namespace nihilo::fairy
