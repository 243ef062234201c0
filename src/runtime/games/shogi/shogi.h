// Shogi as a Game, under the rules of computer tournaments: fourfold repetition draws, perpetual check
// loses, an entered king declares with 28 points as Black or 27 as White, and 512 plies draw.
#pragma once

#include "games/game.h"
#include "games/shogi/attack_facts.h"
#include "games/shogi/drawing.h"
#include "games/shogi/endings.h"
#include "games/shogi/evaluation.h"
#include "games/shogi/exchange.h"
#include "games/shogi/features.h"
#include "games/shogi/mate.h"
#include "games/shogi/moves.h"
#include "games/shogi/packing.h"
#include "games/shogi/search_parameters.h"
#include "games/shogi/setup.h"
#include "games/shogi/survey.h"

namespace nihilo {

struct Shogi {
    using Position = shogi::Position;
    using Move = shogi::Move;
    using MoveList = shogi::MoveList;
    using Survey = shogi::Survey;

    // Rules.

    static Position start() { return Position(shogi::start_setup()); }
    static Position random_start(Random& /*random*/) { return start(); }
    static Side mover(const Position& position) { return position.mover(); }
    static std::uint64_t hash(const Position& position) { return position.hash(); }
    static Position play(const Position& position, Move move) { return position.after(move); }
    static constexpr auto legal_moves = shogi::legal_moves;
    static constexpr auto count_moves = shogi::count_moves;
    static constexpr auto verdict = shogi::verdict;

    // Notation.

    static const GameInfo info;

    static Result<Position> parse_position(std::string_view text, Notation notation);
    static std::string position_text(const Position& position, Notation notation);
    static Result<Move> parse_move(const Position& position, std::string_view text, Notation notation);
    static std::string move_text(const Position& position, Move move, Notation notation);
    static MoveCode encode(const Position& /*position*/, Move move) { return MoveCode{move.bits}; }
    static std::optional<Move> decode(const Position& position, MoveCode code) {
        const Move move{static_cast<std::uint16_t>(code)};
        return shogi::is_legal(position, move) ? std::optional(move) : std::nullopt;
    }
    static constexpr auto pack = shogi::pack;
    static constexpr auto unpack = shogi::unpack;
    static constexpr auto diagram = shogi::diagram;
    static constexpr auto shape = shogi::shape;

    // Features and evaluation.

    static int piece_count(const Position& position) { return position.occupied().count(); }
    static constexpr auto feature_map = shogi::feature_map;
    static constexpr auto list_piece_squares = shogi::list_piece_squares;
    static constexpr auto list_changes = shogi::list_changes;
    static constexpr auto list_attack_facts = shogi::list_attack_facts;
    static constexpr auto arrangement = shogi::arrangement;
    static constexpr auto king_squares = shogi::king_squares;
    static constexpr auto material = shogi::material;
    static constexpr auto classical = shogi::classical;

    // Search.

    static constexpr SearchTraits traits() {
        return {
            .piece_to_count = shogi::piece_limit * shogi::square_count,
            .from_to_count = (shogi::square_count + shogi::hand_kinds.size()) * shogi::square_count,
            .captured_count = shogi::kinds_on_board + 1,
            // Captures refill the hands, and blocking drops offer new captures, almost without end.
            .quiescence_plies = 6,
            .extend_single_reply = false,
            .zugzwang_is_common = false,
            .king_relative_count = 2 * shogi::piece_limit * shogi::offset_count,
        };
    }
    static SearchParameters search_parameters() { return shogi::search_parameters; }

    static bool forced(const Position& position) { return position.in_check(); }
    static Survey survey(const Position& position) { return Survey(position); }
    static MoveHandle handle(Move move) { return MoveHandle{move.bits}; }
    static std::optional<Move> find_move(const Position& position, MoveHandle handle) {
        return decode(position, static_cast<MoveCode>(handle));
    }
    static int target(Move move) { return index(move.to()); }
    static int piece_to(const Position& position, Move move) {
        const shogi::Piece piece = make_piece(position.mover(), position.arriving(move));
        return index(piece) * shogi::square_count + index(move.to());
    }
    /// Each kind in hand is an origin of its own, after the squares.
    static int from_to(Move move) {
        const int origin =
            move.is_drop() ? shogi::square_count + index(move.dropped()) - 1 : index(move.from());
        return origin * shogi::square_count + index(move.to());
    }
    static int king_relative(const Position& position, Move move) {
        const shogi::Piece piece = make_piece(position.mover(), position.arriving(move));
        const shogi::Square king = position.king(opponent(position.mover()));
        return (2 * index(piece) + int{move.is_drop()}) * shogi::offset_count + offset_from(king, move.to());
    }
    static int captured(const Position& position, Move move) { return index(position.kind_on(move.to())); }
    /// The castles: each side's king, golds and silvers.
    static std::uint64_t structure_hash(const Position& position) {
        std::uint64_t key = 0;
        for (const Side side : both_sides) {
            const shogi::Bitboard generals = (position.golds() | position.silvers()) & position.pieces(side);
            key = scramble(key ^ generals.low) + (generals.high << 8 | index(position.king(side)));
        }
        return scramble(key);
    }
    static std::uint64_t hands_hash(const Position& position) { return position.hands_hash(); }
    static bool checks(const Position& position, Move move) {
        const Side them = opponent(position.mover());
        const shogi::Square king = position.king(them);
        return king != shogi::Square::none &&
               attacks(them, position.arriving(move), king, position.occupied()).has(move.to());
    }
    static int lookback(const Position& position) { return position.history(); }
    static Score score_without_moves(const Position& /*position*/, Ply ply) { return loss_in(ply); }
    static bool may_pass(const Position& position) { return !position.in_check(); }
    static Position pass(const Position& position) { return position.after_pass(); }
    static constexpr auto noisy_moves = shogi::noisy_moves;
    static constexpr auto quiet_moves = shogi::quiet_moves;
    static constexpr auto is_noisy = shogi::is_noisy;
    static constexpr auto gain = shogi::gain;
    static constexpr auto see_at_least = shogi::see_at_least;
    static constexpr auto score_by_rule = shogi::score_by_rule;
    static constexpr auto winning_move = shogi::mate_in_one;
};

static_assert(Game<Shogi> && HasClassical<Shogi> && HasPass<Shogi> && HasWinningMove<Shogi> &&
              HasMoveCount<Shogi> && HasSurvey<Shogi> && HasHandsHash<Shogi> && HasCheckTest<Shogi> &&
              HasKingRelativeKey<Shogi> && HasAttackFacts<Shogi>);

}  // namespace nihilo
