// Chess and Chess960 as two values of one Game type. They differ in their start and in how castling is
// written. docs/rules-chess.md states the rule choices.
#pragma once

#include "games/chess/attack_facts.h"
#include "games/chess/classical.h"
#include "games/chess/features.h"
#include "games/chess/notation.h"
#include "games/chess/survey.h"
#include "games/chess/verdict.h"
#include "games/game.h"

namespace nihilo::chess {

extern const GameInfo standard_info;
extern const GameInfo chess960_info;

struct Chess {
    using Position = chess::Position;
    using Move = chess::Move;
    using MoveList = chess::MoveList;
    using Survey = chess::Survey;
    using Line = std::span<const Position>;

    const GameInfo& info;
    Variant variant;

    static constexpr SearchTraits traits() {
        return {.piece_to_count = 2 * kind_count * 64,
                .from_to_count = 64 * 64,
                .captured_count = kind_count + 1,
                .quiescence_plies = 32,
                .extend_single_reply = false,
                .zugzwang_is_common = false};
    }
    static SearchParameters search_parameters() { return {}; }

    // Rules
    static Position start() {
        static const Position usual = start_position(518);
        return usual;
    }
    Position random_start(Random& random) const {
        return variant == Variant::standard ? start() : start_position(random.between(0, 959));
    }
    Position shuffled_start(Random& random) const {
        return start_position({random.between(0, 959), random.between(0, 959)}, variant);
    }
    static Side mover(const Position& position) { return position.mover; }
    static std::uint64_t hash(const Position& position) { return position.hash; }
    static void legal_moves(const Position& position, MoveList& moves) {
        add_noisy_moves(position, moves);
        add_quiet_moves(position, moves);
    }
    static Position play(const Position& position, Move move) { return after(position, move); }
    static Verdict verdict(Line line) { return chess::verdict(line); }

    // Notation
    Result<Position> parse_position(std::string_view text, Notation /*notation*/) const {
        return parse_fen(text, variant);
    }
    std::string position_note(std::string_view text, Notation /*notation*/) const {
        return fen_note(text, variant);
    }
    std::string position_text(const Position& position, Notation /*notation*/) const {
        return to_fen(position, variant);
    }
    Result<Move> parse_move(const Position& position, std::string_view text, Notation notation) const {
        return notation == Notation::record ? parse_san(position, text) : parse_uci(position, text, variant);
    }
    std::string move_text(const Position& position, Move move, Notation notation) const {
        return notation == Notation::record ? to_san(position, move) : to_uci(move, variant);
    }
    static PackedPosition pack(const Position& position) { return chess::pack(position); }
    Result<Position> unpack(ByteSpan bytes) const { return chess::unpack(bytes, variant); }
    static MoveCode encode(const Position& /*position*/, Move move) { return MoveCode{move.bits()}; }
    static std::optional<Move> decode(const Position& position, MoveCode code) {
        const Move move(static_cast<std::uint16_t>(code));
        return is_legal(position, move) ? std::optional(move) : std::nullopt;
    }
    static Diagram diagram(const Position& position) { return draw(position); }
    MoveShape shape(const Position& position, Move move) const { return shape_of(position, move, variant); }

    // Evaluation
    static Result<FeatureMap> feature_map(const FeatureSet& set) { return chess::feature_map(set); }
    static void list_piece_squares(const Position& position, PieceSquares& piece_squares) {
        chess::list_piece_squares(position, piece_squares);
    }
    static void list_changes(const Position& position, Move move, Changes& changes) {
        chess::list_changes(position, move, changes);
    }
    static constexpr auto list_attack_facts = chess::list_attack_facts;
    static constexpr auto arrangement = chess::arrangement;
    static KingSquares king_squares(const Position& position) {
        return {static_cast<KingSquare>(position.king_square(white)),
                static_cast<KingSquare>(position.king_square(black))};
    }
    static int piece_count(const Position& position) { return count_bits(position.occupied()); }
    static Score material(const Position& position) { return chess::material(position); }
    static Score classical(const Position& position) { return chess::classical(position); }

    // Search
    static bool forced(const Position& position) { return position.checkers != 0; }
    static void noisy_moves(const Position& position, MoveList& moves) { add_noisy_moves(position, moves); }
    static void quiet_moves(const Position& position, MoveList& moves) { add_quiet_moves(position, moves); }
    static bool is_noisy(const Position& position, Move move) { return chess::is_noisy(position, move); }
    static Survey survey(const Position& position) { return Survey(position); }
    static MoveHandle handle(Move move) { return MoveHandle{move.bits()}; }
    static std::optional<Move> find_move(const Position& position, MoveHandle handle) {
        return decode(position, static_cast<MoveCode>(handle));
    }
    static Score gain(const Position& position, Move move) { return chess::gain(position, move); }
    static bool see_at_least(const Position& position, Move move, Score threshold) {
        return chess::see_at_least(position, move, threshold);
    }
    static int target(Move move) { return index(move.to()); }
    static int piece_to(const Position& position, Move move) {
        return piece_square_of(position.mover, position.kind_on(move.from()), move.to());
    }
    static int from_to(Move move) { return move.bits() & 4095; }
    static int captured(const Position& position, Move move) { return position.victim(move); }
    static std::uint64_t structure_hash(const Position& position) { return position.pawn_hash; }
    static std::uint64_t pieces_hash(const Position& position, Side side) {
        return scramble(position.pieces(side) & ~position.by_kind[pawn]);
    }
    static int lookback(const Position& position) { return position.reversible_plies; }
    static std::optional<Score> score_by_rule(Line line, Ply ply) {
        return is_drawn_in_search(line, ply) ? std::optional(draw_score) : std::nullopt;
    }
    static DrawCounters draw_counters(const Position& position) {
        return {fifty_move_plies - position.halfmove_clock, position.halfmove_clock};
    }
    static Position played_on(Position position, int plies) {
        if (position.halfmove_clock + plies >= fifty_move_plies) position.halfmove_clock = 0;
        return position;
    }
    static Score score_without_moves(const Position& position, Ply ply) {
        return forced(position) ? loss_in(ply) : draw_score;
    }
    /// With only pawns left, zugzwang is too common.
    static bool may_pass(const Position& position) {
        return (position.pieces(position.mover) & ~position.by_kind[pawn] & ~position.by_kind[king]) != 0;
    }
    static Position pass(const Position& position) { return after_pass(position); }
};

}  // namespace nihilo::chess

namespace nihilo {

using chess::Chess;

}  // namespace nihilo
