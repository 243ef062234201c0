// The Game concept: all that a game must supply. A game is a type with static functions over immutable
// positions. Only the search and `RulesOf` are instantiated for it; the rest uses the `Rules` interface.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/bytes.h"
#include "core/features.h"
#include "core/random.h"
#include "core/result.h"
#include "core/score.h"
#include "games/description.h"

namespace nihilo {

/// A move as the search's tables remember it; never 0. Unlike a MoveCode it needs no position to
/// compute, and two moves of one position may, rarely, share one.
enum class MoveHandle : std::uint16_t { none };

/// The most earlier positions that `lookback` may ask for.
inline constexpr int max_lookback = 128;

struct SearchTraits {
    int arrival_count;         ///< `arrival` is below this.
    int route_count;           ///< `route` is below this.
    int victim_count;          ///< `victim` is below this.
    int quiescence_plies;      ///< Past this depth the quiescence search stops wherever it may stand pat.
    bool extend_single_reply;  ///< A forced position with one move costs no depth.
    bool zugzwang_is_common;   ///< Having to move often hurts, so the search prunes with more care.
    bool table_in_quiescence = true;  ///< Not worth its cache misses where captures leave little choice.
    bool has_drops = false;           ///< Captured pieces return, so there are many more moves.
};

/// How near a position is to a draw by counting, such as the fifty-move rule's.
struct DrawCounters {
    static constexpr int far_off = 1 << 10;

    int plies_left = far_off;  ///< The fewest plies in which a count that has begun can draw the game.
    int counts = 0;            ///< All the counts in one number. Equal only where they all are.
};

/// What can be told of a quiet move without playing it.
struct Prospect {
    bool leaves_attack = false;  ///< The opponent attacks its origin.
    bool enters_attack = false;  ///< The opponent attacks its target.
    int escape = 0;              ///< 1 if it gets away from a cheaper attacker, and -1 if it meets one.
    bool checks = false;
};

template <class T, class Expected>
concept Is = std::same_as<T, Expected>;

/// `line` is always a run of consecutive positions that ends with the current one.
template <class G>
concept HasRules =
    requires(const typename G::Position& position, typename G::Move move, typename G::MoveList& moves,
             std::span<const typename G::Position> line, Random& random) {
        { G::start() } -> Is<typename G::Position>;
        // Where a generated opening begins: the start, or one of many where the game has several.
        { G::random_start(random) } -> Is<typename G::Position>;
        { G::mover(position) } -> Is<Side>;
        // Equal for positions that the repetition rule counts as the same.
        { G::hash(position) } -> Is<std::uint64_t>;
        // Appends every legal move, and ignores draw rules. MoveList is a FixedList that cannot overflow.
        { G::legal_moves(position, moves) };
        { G::play(position, move) } -> Is<typename G::Position>;
        // The referee's decision. `line` starts where the game did.
        { G::verdict(line) } -> Is<Verdict>;
    };

template <class G>
concept HasNotation = requires(const typename G::Position& position, typename G::Move move,
                               std::string_view text, Notation notation, MoveCode code, ByteSpan bytes) {
    { G::info } -> Is<const GameInfo&>;
    // Refuses a position that the other functions could not handle, and names the field at fault.
    { G::parse_position(text, notation) } -> Is<Result<typename G::Position>>;
    { G::position_text(position, notation) } -> Is<std::string>;
    // Yields legal moves only.
    { G::parse_move(position, text, notation) } -> Is<Result<typename G::Move>>;
    { G::move_text(position, move, notation) } -> Is<std::string>;
    { G::pack(position) } -> Is<PackedPosition>;
    // Checks as `parse_position` does. Any bytes are safe.
    { G::unpack(bytes) } -> Is<Result<typename G::Position>>;
    { G::encode(position, move) } -> Is<MoveCode>;
    // Yields legal moves only. Any code is safe. Training replays games through it, so it should be quick.
    { G::decode(position, code) } -> Is<std::optional<typename G::Move>>;
    { G::diagram(position) } -> Is<Diagram>;
    { G::shape(position, move) } -> Is<MoveShape>;
};

template <class G>
concept HasFeatures = requires(const typename G::Position& position, typename G::Move move,
                               const FeatureSet& set, PieceSquares& piece_squares, Changes& changes) {
    // Refuses a set that does not suit the game, and names those that do.
    { G::feature_map(set) } -> Is<Result<FeatureMap>>;
    // These two append to empty lists.
    { G::list_piece_squares(position, piece_squares) };
    { G::list_changes(position, move, changes) };
    { G::king_squares(position) } -> Is<KingSquares>;
    { G::piece_count(position) } -> Is<int>;
    { G::material(position) } -> Is<Score>;
};

template <class G>
concept HasSearchHooks =
    requires(const typename G::Position& position, typename G::Move move, typename G::MoveList& moves,
             std::span<const typename G::Position> line, MoveHandle handle, Score threshold, Ply ply) {
        { G::traits } -> Is<const SearchTraits&>;
        // The mover is in check or must capture: it may not stand pat, and a static score means little.
        { G::forced(position) } -> Is<bool>;
        // These two append legal moves, and none twice. They may omit a move only in favour of a better twin.
        { G::noisy_moves(position, moves) };
        { G::quiet_moves(position, moves) };
        { G::is_noisy(position, move) } -> Is<bool>;
        { G::handle(move) } -> Is<MoveHandle>;
        // A legal move with that handle. Any handle is safe.
        { G::find_move(position, handle) } -> Is<std::optional<typename G::Move>>;
        // The material that the move wins at once, and whether it nets `threshold` after all recaptures.
        { G::gain(position, move) } -> Is<Score>;
        { G::exchange_reaches(position, move, threshold) } -> Is<bool>;
        // Keys for the history tables: (side, piece, target), (origin, target), and what is captured.
        { G::arrival(position, move) } -> Is<int>;
        { G::route(move) } -> Is<int>;
        { G::victim(position, move) } -> Is<int>;
        // A hash of what changes slowly, such as the pawns, under which the evaluation's errors are
        // remembered.
        { G::structure_hash(position) } -> Is<std::uint64_t>;
        // How many positions before this one `score_by_rule` may read: at most `max_lookback`.
        { G::lookback(position) } -> Is<int>;
        // The score, if a rule settles it without a search: a repetition, a counter, a declaration. The last
        // `ply` moves of `line` are the search's own, and at least one is. `line` may be shorter than
        // `lookback`.
        { G::score_by_rule(line, ply) } -> Is<std::optional<Score>>;
        { G::score_without_moves(position, ply) } -> Is<Score>;
    };

template <class G>
concept Game = HasRules<G> && HasNotation<G> && HasFeatures<G> && HasSearchHooks<G> &&
               std::is_trivially_copyable_v<typename G::Position> && std::is_trivial_v<typename G::Move> &&
               std::equality_comparable<typename G::Move>;

// What a game may also supply.

/// A hand-written evaluation. Without one, `classical` means material.
template <class G>
concept HasClassical = requires(const typename G::Position& position) {
    { G::classical(position) } -> Is<Score>;
};

/// What `parse_position` changes in a position to accept it, in words for the user. Usually empty.
template <class G>
concept HasPositionNote = requires(std::string_view text, Notation notation) {
    { G::position_note(text, notation) } -> Is<std::string>;
};

/// A null move. No repetition is seen across one.
template <class G>
concept HasPass = requires(const typename G::Position& position) {
    { G::may_pass(position) } -> Is<bool>;
    { G::pass(position) } -> Is<typename G::Position>;
};

/// Draws by counting. The counts are not in `hash`, so the search must be told when they matter.
template <class G>
concept HasDrawCounters = requires(const typename G::Position& position, int plies) {
    { G::draw_counters(position) } -> Is<DrawCounters>;
    // The position for a client that plays on: a count that is within `plies` of its limit begins again.
    { G::played_on(position, plies) } -> Is<typename G::Position>;
};

/// A quick test for a move that wins at once, in a position that is not forced. It may miss one.
template <class G>
concept HasWinningMove = requires(const typename G::Position& position) {
    { G::winning_move(position) } -> Is<std::optional<typename G::Move>>;
};

/// Whether the opponent could capture if the mover passed, in a game where captures are compulsory.
template <class G>
concept HasThreats = requires(const typename G::Position& position) {
    { G::threatened(position) } -> Is<bool>;
};

/// A survey of a position's attacks, made once, from which each quiet move's prospect follows quickly.
template <class G>
concept HasSurvey = requires(const typename G::Position& position, typename G::Move move) {
    { typename G::Survey(position).prospect(position, move) } -> Is<Prospect>;
};

/// Like `structure_hash`, for one side's other pieces.
template <class G>
concept HasPiecesHash = requires(const typename G::Position& position, Side side) {
    { G::pieces_hash(position, side) } -> Is<std::uint64_t>;
};

/// The number of legal moves, where that is quicker than listing them.
template <class G>
concept HasMoveCount = requires(const typename G::Position& position) {
    { G::count_moves(position) } -> Is<int>;
};

}  // namespace nihilo
