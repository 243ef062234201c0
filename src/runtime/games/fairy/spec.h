// The rules of a chess-like game, as plain data. docs/rules-files.md says what each rule means.
//
// A set of squares may hold squares that are off the board, which count for nothing.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "games/fairy/setup.h"

namespace nihilo::fairy {

/// Kind k is bit k.
using Kinds = std::uint32_t;

/// `no_kind` is in no set.
constexpr bool includes(Kinds kinds, Kind kind) {
    return (kinds >> kind & 1) != 0;
}

/// One way to move, in one direction, for White. Black's is the same after a half turn of the board.
struct Step {
    static constexpr int unlimited = max_board_width - 1;

    enum class Gait : std::uint8_t {
        ride,      ///< Repeats the step while it lands on empty squares. With a range of 1, it is a leap.
        lame,      ///< One step, which a piece on its path blocks. The path is straight, and then diagonal.
        hop,       ///< Along a rank, file or diagonal, over just one piece, as a cannon captures.
        grasshop,  ///< The same, to the square right behind that piece.
    };

    int files = 0;  ///< To the right.
    int ranks = 0;  ///< Forwards.
    Gait gait = Gait::ride;
    int range = 1;  ///< The most steps from where it starts.

    auto operator<=>(const Step&) const = default;
};

/// What a piece counts for when material is judged insufficient.
enum class MatingPower : std::uint8_t { major, colourbound, minor };

struct PieceSpec {
    char letter = 'a';   ///< In lower case.
    char synonym = 0;    ///< Another letter that a FEN may use, or 0.
    std::string name;    ///< For drawing, such as "knight".
    int hand_order = 0;  ///< A FEN writes a hand from the highest of these to the lowest.

    // `Spec::pawn` needs none of these three.
    std::vector<Step> moves;          ///< To empty squares.
    std::vector<Step> captures;       ///< To the opponent's pieces.
    std::vector<Step> initial_moves;  ///< To empty squares, from the double step region.

    BySide<SquareSet> region{everywhere, everywhere};       ///< Where it may land, or be dropped.
    BySide<SquareSet> drop_region{everywhere, everywhere};  ///< Where, of those, it may be dropped.
    int sideways_rank =
        0;  ///< Until this rank, from 0 at its own side, it keeps to its file, as soldiers do.
    bool shuns_own_kind = false;  ///< It neither hops over nor captures its like, as janggi's cannon.
    Kind promoted = no_kind;      ///< What it turns over to, as in shogi.
    int promotion_limit = 0;      ///< A side that has so many of it may promote to no more. 0 is no limit.
    MatingPower mating_power = MatingPower::major;

    bool operator==(const PieceSpec&) const = default;
};

/// How a game ends for one side.
enum class Value : std::int8_t { loss = -1, draw = 0, win = 1, none = 2 };

/// Which drops are allowed, or which pieces a move turns over. `snort` and `top` are for drops alone, and
/// `quadwrangle` for turning over.
enum class Enclosing : std::uint8_t { none, reversi, ataxx, quadwrangle, snort, top };

/// Who wins a game that would be drawn.
enum class MaterialCounting : std::uint8_t { none, unweighted, white_draw_odds, black_draw_odds };

/// The rules that can differ between the sides.
struct SideSpec {
    SquareSet promotion_region{};
    Kinds promoting_pawns = 0;  ///< These choose what to become. `Spec::pawn` does so even if it is left out.
    Kinds promotion_choices = 0;
    Kind main_pawn = no_kind;  ///< What this side's promoted pawn is again when it is captured.

    SquareSet double_step_region{};
    SquareSet triple_step_region{};
    SquareSet en_passant_region = everywhere;  ///< Where this side may land to capture so.
    Kinds en_passant_kinds = 0;                ///< Besides `Spec::pawn`.
    /// Whether every double step of the opponent's pawns leaves an en passant square, and not only one that
    /// a pawn attacks.
    bool always_en_passant_square = false;

    Kind castling_king = no_kind;
    Kinds castling_rooks = 0;
    std::array<bool, 2> castling_wins{};  ///< By wing. Losing all such rights loses.

    bool may_pass = false;
    bool passes_on_stalemate = false;  ///< It may pass then, and only then.
    Kinds clock_kinds = 0;             ///< A move of theirs that cannot be taken back resets the n-move rule.

    Kind flag_piece = no_kind;  ///< `no_kind` is any piece.
    SquareSet flag_region{};
    std::array<SquareSet, 2> connect_regions{};  ///< A chain of pieces between these ends the game.

    bool operator==(const SideSpec&) const = default;
};

struct Spec {
    std::string title;
    std::string record_variant;  ///< PGN's Variant tag.

    int files = 8;
    int ranks = 8;
    SquareSet walls{};  ///< Squares that are always blocked.
    /// In the order of their letters, on which data files and networks depend.
    std::vector<PieceSpec> pieces;
    // The kinds that have rules of their own.
    Kind king = no_kind;
    Kind pawn = no_kind;
    bool custom_king = false;  ///< It does not move as in chess.
    Setup start;
    BySide<SideSpec> sides{};

    // Promotion
    bool mandatory_pawn_promotion = true;
    bool mandatory_piece_promotion = false;
    bool promotion_on_capture = false;
    bool demotion = false;

    // Castling. A game without it has no `castling_king`. Files and ranks count from 0.
    bool chess960 = false;                    ///< It changes only how castling is written.
    std::array<int, 2> castling_files{6, 2};  ///< By wing: where the king lands.
    int castling_rank = 0;                    ///< From a side's own edge.
    int castling_king_file = 4;
    /// By wing: where the search for a FEN's K or Q begins, on its way across the board.
    std::array<int, 2> castling_rook_files{7, 0};
    bool castling_after_drops = false;
    bool opposite_castling = false;

    // Captures
    bool must_capture = false;
    bool explosions = false;
    Kinds blast_immune = 0;
    Kinds mutually_immune = 0;
    Enclosing flips = Enclosing::none;

    // Drops
    bool drops = false;
    bool free_drops = false;  ///< The supply is endless, and there are no hands.
    bool captures_to_hand = false;
    bool keeps_promotion_in_hand = false;
    bool drops_promoted = false;
    bool must_drop = false;
    Kind must_drop_kind = no_kind;  ///< `no_kind` is any piece.
    Kind undoubled = no_kind;       ///< It is not dropped on a file that has `undoubled_count` of it.
    int undoubled_count = 1;
    Kind opposite_coloured = no_kind;  ///< It must be dropped evenly on light and dark squares.
    Enclosing enclosing_drop = Enclosing::none;
    SquareSet enclosing_drop_start{};

    // Other moves that are not allowed
    bool checks_allowed = true;
    bool drop_checks_allowed = true;
    bool immobility_illegal = false;
    bool flying_general = false;

    // Endings. A Value is for the side to move, unless said otherwise.
    Value checkmate = Value::loss;
    Kind no_mate_by_drop = no_kind;  ///< Mating by dropping it loses.
    Value stalemate = Value::draw;
    bool stalemate_by_piece_count = false;
    int n_move_rule = 50;  ///< 0 for none.
    int n_fold_rule = 3;   ///< 0 for none.
    Value n_fold = Value::draw;
    bool n_fold_for_white = false;
    bool perpetual_check_loses = false;
    bool check_counting = false;
    MaterialCounting material_counting = MaterialCounting::none;
    bool full_board_ends = false;

    Value extinction = Value::none;  ///< For the side that has died out.
    Kinds extinction_kinds = 0;      ///< Each is counted by itself.
    bool extinction_of_all = false;  ///< And all kinds together.
    int extinction_count = 0;
    int extinction_opponent_count = 0;
    bool extinction_claim = false;
    bool pseudo_royal = false;
    bool duple_check = false;

    int flag_count = 1;
    bool flag_blocked_wins = false;
    bool flag_move = false;
    bool flag_safe = false;

    Value connection = Value::win;  ///< For the side that has connected.
    Kinds connect_kinds = 0;
    int connect_n = 0;
    int connect_square = 0;  ///< The width of a full square of pieces that ends the game, or 0.
    int collinear_n = 0;
    bool connect_horizontal = true;
    bool connect_vertical = true;
    bool connect_diagonal = true;

    bool operator==(const Spec&) const = default;

    int squares() const { return files * ranks; }
    int kinds() const { return static_cast<int>(pieces.size()); }
    Square square_at(int file, int rank) const { return static_cast<Square>(rank * files + file); }
    int file_of(int square) const { return square % files; }
    int rank_of(int square) const { return square / files; }
    /// Turns a rank that counts from that side's own edge into one that counts from White's, and back.
    int relative_rank(Side side, int rank) const { return side == white ? rank : ranks - 1 - rank; }
    const SideSpec& of(Side side) const { return sides[index(side)]; }
};

}  // namespace nihilo::fairy
