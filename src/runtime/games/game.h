// The Game concept: everything that the search and the `Rules` interface ask of a game, with each function's
// contract. A new game need not write it all: grid_game.h builds most of it on a few functions.
//
// A game is a small value that is copied freely, and its positions are immutable. The search is compiled
// once for each type, and games that share a type hold a pointer to what tells them apart.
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
#include "games/search_parameters.h"

namespace nihilo {

/// A move as the search's tables remember it; never 0. Unlike a MoveCode it needs no position to
/// compute, and two moves of one position may, rarely, share one.
enum class MoveHandle : std::uint16_t { none };

/// The most earlier positions that `lookback` may ask for.
inline constexpr int max_lookback = 128;

struct SearchTraits {
    int piece_to_count;               ///< `piece_to` is below this.
    int from_to_count;                ///< `from_to` is below this.
    int captured_count;               ///< `captured` is below this.
    int quiescence_plies;             ///< Past this depth the quiescence search stands pat wherever it may.
    bool extend_single_reply;         ///< A forced position with one move costs no depth.
    bool zugzwang_is_common;          ///< Having to move often hurts, so no move is pruned for looking bad.
    bool table_in_quiescence = true;  ///< Not worth its cache misses where captures leave little choice.
    int king_relative_count = 0;      ///< See `HasKingRelativeKey`.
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
    requires(const G game, const typename G::Position& position, typename G::Move move,
             typename G::MoveList& moves, std::span<const typename G::Position> line, Random& random) {
        { game.start() } -> Is<typename G::Position>;
        // Where a generated opening begins: the start, or one of many where the game has several.
        { game.random_start(random) } -> Is<typename G::Position>;
        { game.mover(position) } -> Is<Side>;
        // Equal for positions that the repetition rule counts as the same. Chess and shogi use Zobrist
        // hashing.
        { game.hash(position) } -> Is<std::uint64_t>;
        // Appends every legal move, and ignores draw rules. MoveList is a FixedList that cannot overflow.
        { game.legal_moves(position, moves) };
        { game.play(position, move) } -> Is<typename G::Position>;
        // The referee's decision. A game that is not over has a legal move.
        { game.verdict(line) } -> Is<Verdict>;
    };

template <class G>
concept HasNotation = requires(const G game, const typename G::Position& position, typename G::Move move,
                               std::string_view text, Notation notation, MoveCode code, ByteSpan bytes) {
    { game.info } -> Is<const GameInfo&>;
    // Refuses a position that the other functions could not handle, and names the field at fault.
    { game.parse_position(text, notation) } -> Is<Result<typename G::Position>>;
    { game.position_text(position, notation) } -> Is<std::string>;
    // Yields legal moves only.
    { game.parse_move(position, text, notation) } -> Is<Result<typename G::Move>>;
    { game.move_text(position, move, notation) } -> Is<std::string>;
    { game.pack(position) } -> Is<PackedPosition>;
    // Checks as `parse_position` does. Any bytes are safe.
    { game.unpack(bytes) } -> Is<Result<typename G::Position>>;
    { game.encode(position, move) } -> Is<MoveCode>;
    // Yields legal moves only. Any code is safe. Training replays games through it, so it should be quick.
    { game.decode(position, code) } -> Is<std::optional<typename G::Move>>;
    { game.diagram(position) } -> Is<Diagram>;
    { game.shape(position, move) } -> Is<MoveShape>;
};

template <class G>
concept HasFeatures = requires(const G game, const typename G::Position& position, typename G::Move move,
                               const FeatureSet& set, PieceSquares& piece_squares, Changes& changes) {
    // Refuses a set that does not suit the game, and names those that do.
    { game.feature_map(set) } -> Is<Result<FeatureMap>>;
    // These two append to empty lists.
    { game.list_piece_squares(position, piece_squares) };
    { game.list_changes(position, move, changes) };
    { game.king_squares(position) } -> Is<KingSquares>;
    { game.piece_count(position) } -> Is<int>;
    { game.material(position) } -> Is<Score>;
};

template <class G>
concept HasSearchHooks = requires(const G game, const typename G::Position& position, typename G::Move move,
                                  typename G::MoveList& moves, std::span<const typename G::Position> line,
                                  MoveHandle handle, Score threshold, Ply ply) {
    { game.traits() } -> Is<SearchTraits>;
    { game.search_parameters() } -> Is<SearchParameters>;
    // The mover is in check or must capture: it may not stand pat, and a static score means little.
    { game.forced(position) } -> Is<bool>;
    // Noisy moves change the material, and the rest are quiet. These two append legal moves, and none twice.
    // They may omit a move only in favour of a better twin.
    { game.noisy_moves(position, moves) };
    { game.quiet_moves(position, moves) };
    { game.is_noisy(position, move) } -> Is<bool>;
    { game.handle(move) } -> Is<MoveHandle>;
    // A legal move with that handle. Any handle is safe.
    { game.find_move(position, handle) } -> Is<std::optional<typename G::Move>>;
    // The material that the move wins at once.
    { game.gain(position, move) } -> Is<Score>;
    // Static exchange evaluation (SEE): whether it nets `threshold` after all recaptures on its target.
    { game.see_at_least(position, move, threshold) } -> Is<bool>;
    // The square that the move lands on, in any numbering from 0.
    { game.target(move) } -> Is<int>;
    // Keys for the history tables: (side, piece, target), (origin, target), and what is captured.
    { game.piece_to(position, move) } -> Is<int>;
    { game.from_to(move) } -> Is<int>;
    { game.captured(position, move) } -> Is<int>;
    // A key for correction history: a hash of what changes slowly, such as the pawns.
    { game.structure_hash(position) } -> Is<std::uint64_t>;
    // How many positions before this one `score_by_rule` may read: at most `max_lookback`.
    { game.lookback(position) } -> Is<int>;
    // The score, if a rule settles it without a search: a repetition, a counter, a declaration. The last
    // `ply` moves of `line` are the search's own, and at least one is. `line` may be shorter than `lookback`.
    { game.score_by_rule(line, ply) } -> Is<std::optional<Score>>;
    { game.score_without_moves(position, ply) } -> Is<Score>;
};

template <class G>
concept Game = HasRules<G> && HasNotation<G> && HasFeatures<G> && HasSearchHooks<G> &&
               std::is_trivially_copyable_v<G> && std::is_trivially_copyable_v<typename G::Position> &&
               std::is_trivial_v<typename G::Move> && std::equality_comparable<typename G::Move>;

// What a game may also supply.

/// A hand-written evaluation. Without one, `classical` means material.
template <class G>
concept HasClassical = requires(const G game, const typename G::Position& position) {
    { game.classical(position) } -> Is<Score>;
};

/// Facts for networks with attack inputs, which it appends to empty lists. They must not depend on whose move
/// it is. The game's `feature_map` then heeds `FeatureSet::attacks`.
template <class G>
concept HasAttackFacts = requires(const G game, const typename G::Position& position,
                                  AttackFactsBySide& facts, const PieceSquares& piece_squares) {
    { game.list_attack_facts(position, facts) };
    // A position with these pieces, legal or not, which is good for listing its facts and for nothing else.
    { game.arrangement(piece_squares) } -> Is<typename G::Position>;
};

/// What `parse_position` changes in a position to accept it, in words for the user. Usually empty.
template <class G>
concept HasPositionNote = requires(const G game, std::string_view text, Notation notation) {
    { game.position_note(text, notation) } -> Is<std::string>;
};

/// A start with the pieces in another order, which self-play uses for variety.
template <class G>
concept HasShuffledStart = requires(const G game, Random& random) {
    { game.shuffled_start(random) } -> Is<typename G::Position>;
};

/// A null move, for null move pruning. No repetition is seen across one.
template <class G>
concept HasPass = requires(const G game, const typename G::Position& position) {
    { game.may_pass(position) } -> Is<bool>;
    { game.pass(position) } -> Is<typename G::Position>;
};

/// Draws by counting. The counts are not in `hash`, so the search must be told when they matter.
template <class G>
concept HasDrawCounters = requires(const G game, const typename G::Position& position, int plies) {
    { game.draw_counters(position) } -> Is<DrawCounters>;
    // The position for a client that plays on: a count that is within `plies` of its limit begins again.
    { game.played_on(position, plies) } -> Is<typename G::Position>;
};

/// A quick test for a move that wins at once, in a position that is not forced. It may miss one.
template <class G>
concept HasWinningMove = requires(const G game, const typename G::Position& position) {
    { game.winning_move(position) } -> Is<std::optional<typename G::Move>>;
};

/// Whether the opponent could capture if the mover passed, in a game where captures are compulsory.
template <class G>
concept HasThreats = requires(const G game, const typename G::Position& position) {
    { game.threatened(position) } -> Is<bool>;
};

/// A survey of a position's attacks, made once, from which each quiet move's prospect follows quickly.
template <class G>
concept HasSurvey = requires(const G game, const typename G::Position& position, typename G::Move move) {
    { game.survey(position) } -> Is<typename G::Survey>;
    { game.survey(position).prospect(position, move) } -> Is<Prospect>;
};

/// Like `structure_hash`, for one side's other pieces.
template <class G>
concept HasPiecesHash = requires(const G game, const typename G::Position& position, Side side) {
    { game.pieces_hash(position, side) } -> Is<std::uint64_t>;
};

/// Like `structure_hash`, for the pieces in both hands.
template <class G>
concept HasHandsHash = requires(const G game, const typename G::Position& position) {
    { game.hands_hash(position) } -> Is<std::uint64_t>;
};

/// A quick test for a check by the piece that moves. It may miss one.
template <class G>
concept HasCheckTest = requires(const G game, const typename G::Position& position, typename G::Move move) {
    { game.checks(position, move) } -> Is<bool>;
};

/// One more history key, below `traits().king_relative_count`: the piece, and its target as seen from the
/// opponent's king. What is learned of an attack then still holds when that king has fled a step.
template <class G>
concept HasKingRelativeKey =
    requires(const G game, const typename G::Position& position, typename G::Move move) {
        { game.king_relative(position, move) } -> Is<int>;
    };

/// The number of legal moves, where that is quicker than listing them.
template <class G>
concept HasMoveCount = requires(const G game, const typename G::Position& position) {
    { game.count_moves(position) } -> Is<int>;
};

}  // namespace nihilo
