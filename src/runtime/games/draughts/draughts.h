// Every draughts game, as a value of one Game type. game.h gives each function's contract.
#pragma once

#include "games/draughts/evaluation.h"
#include "games/draughts/features.h"
#include "games/draughts/info.h"
#include "games/draughts/move_formats.h"
#include "games/draughts/moves.h"
#include "games/draughts/position_formats.h"
#include "games/draughts/referee.h"
#include "games/draughts/search_parameters.h"
#include "games/game.h"

namespace nihilo {
namespace draughts {

struct Draughts {
    using Position = draughts::Position;
    using Move = draughts::Move;
    using MoveList = draughts::MoveList;
    using Line = std::span<const Position>;

    const GameInfo& info;
    const Variant& variant;

    static constexpr SearchTraits traits() {
        return {.piece_to_count = 4 * 64,
                .from_to_count = 64 * 64,
                .captured_count = 4,
                .quiescence_plies = 8,
                .extend_single_reply = true,
                .zugzwang_is_common = true,
                .table_in_quiescence = false};
    }
    static SearchParameters search_parameters() { return draughts::search_parameters; }

    // Rules
    Position start() const { return variant.start; }
    Position random_start(Random& random) const { return draughts::random_start(variant, random); }
    static Side mover(const Position& position) { return position.mover; }
    /// Three words mix faster than keys could be kept up to date, and a move that is never hashed costs
    /// nothing.
    static std::uint64_t hash(const Position& position) {
        const std::uint64_t other_state =
            2 * position.both_king_runs() + unsigned{position.plays_on_with_one_each};
        return mix(position.sides[0], 0) ^ mix(position.sides[1], 1) ^
               mix(position.all_kings, 2 + index(position.mover)) ^ other_state * (scramble(5) | 1);
    }
    void legal_moves(const Position& position, MoveList& moves) const {
        draughts::legal_moves(variant, position, moves);
    }
    int count_moves(const Position& position) const { return draughts::count_moves(variant, position); }
    Position play(const Position& position, Move move) const {
        return generator().play(variant, position, move);
    }
    Verdict verdict(Line line) const { return draughts::verdict(variant, line); }

    // Notation
    Result<Position> parse_position(std::string_view text, Notation notation) const {
        const bool hub = notation == Notation::protocol;
        return accept(variant, hub ? read_hub_position(variant, text) : read_fen(variant, text));
    }
    std::string position_text(const Position& position, Notation notation) const {
        const bool hub = notation == Notation::protocol;
        return hub ? write_hub_position(variant, position) : write_fen(variant, position);
    }
    Result<Move> parse_move(const Position& position, std::string_view text, Notation notation) const {
        return draughts::parse_move(variant, position, text, notation);
    }
    std::string move_text(const Position& position, Move move, Notation notation) const {
        return draughts::move_text(variant, position, move, notation);
    }
    PackedPosition pack(const Position& position) const { return write_packed(variant, position); }
    Result<Position> unpack(ByteSpan bytes) const { return accept(variant, read_packed(variant, bytes)); }
    MoveCode encode(const Position& position, Move move) const {
        return draughts::encode(variant, position, move);
    }
    std::optional<Move> decode(const Position& position, MoveCode code) const {
        return draughts::decode(variant, position, code);
    }
    Diagram diagram(const Position& position) const { return draw_diagram(variant, position); }
    MoveShape shape(const Position& position, Move move) const { return shape_of(variant, position, move); }

    // Evaluation
    Result<FeatureMap> feature_map(const FeatureSet& set) const { return make_feature_map(variant, set); }
    void list_piece_squares(const Position& position, PieceSquares& piece_squares) const {
        draughts::list_piece_squares(variant.grid, position, piece_squares);
    }
    void list_changes(const Position& position, Move move, Changes& changes) const {
        draughts::list_changes(variant.grid, position, move, changes);
    }
    KingSquares king_squares(const Position& position) const {
        return draughts::king_squares(variant.grid, position);
    }
    static int piece_count(const Position& position) { return count_bits(position.occupied()); }
    Score material(const Position& position) const { return draughts::material(variant, position); }
    Score classical(const Position& position) const { return generator().classical(variant, position); }

    // Search
    static bool forced(const Position& position) { return position.must_capture; }
    bool threatened(const Position& position) const {
        return generator().can_capture(variant, position, opponent(position.mover));
    }
    /// The captures if there are any, and otherwise the promotions.
    void noisy_moves(const Position& position, MoveList& moves) const {
        if (position.must_capture) {
            generator().add_captures(variant, position, moves);
        } else {
            generator().add_crowning_steps(variant, position, moves);
        }
    }
    void quiet_moves(const Position& position, MoveList& moves) const {
        if (!position.must_capture) generator().add_quiet_steps(variant, position, moves);
    }
    static bool is_noisy(const Position& /*position*/, Move move) {
        return move.captured != 0 || move.crowns;
    }
    static MoveHandle handle(Move move) { return draughts::handle(move); }
    std::optional<Move> find_move(const Position& position, MoveHandle wanted) const {
        return position.must_capture ? find_capture(variant, position, wanted)
                                     : generator().find_step(variant, position, static_cast<int>(wanted));
    }
    Score gain(const Position& position, Move move) const {
        const Score promotion = move.crowns ? variant.king_value - variant.man_value : Score();
        return value_on(variant, position, move.captured) + promotion;
    }
    /// Recaptures are compulsory and land anywhere, so only the search can settle them.
    bool see_at_least(const Position& position, Move move, Score threshold) const {
        return gain(position, move) >= threshold;
    }
    static int target(Move move) { return index(move.to); }
    static int piece_to(const Position& position, Move move) {
        return plane_of(position.mover, position.is_king(move.from)) * 64 + index(move.to);
    }
    static int from_to(Move move) { return draughts::from_to(move); }
    static int captured(const Position& /*position*/, Move move) {
        return std::min(count_bits(move.captured), traits().captured_count - 1);
    }
    static std::uint64_t structure_hash(const Position& position) {
        return mix(position.men(Side::first), 0) ^ mix(position.men(Side::second), 1);
    }
    static int lookback(const Position& position) {
        return std::min<int>(position.counters.reversible, max_lookback);
    }
    std::optional<Score> score_by_rule(Line line, Ply ply) const {
        return draughts::score_by_rule(variant, line, ply);
    }
    Score score_without_moves(const Position& /*position*/, Ply ply) const {
        return draughts::score_without_moves(variant, ply);
    }
    DrawCounters draw_counters(const Position& position) const {
        return position.counters.all() == 0 ? DrawCounters{} : running_counters(variant, position);
    }
    Position played_on(const Position& position, int plies) const {
        return draughts::played_on(variant, position, plies);
    }

private:
    const Generator& generator() const { return *variant.generator; }

    static std::uint64_t mix(Bits squares, int role) {
        static constexpr std::array salts{scramble(1), scramble(2), scramble(3), scramble(4)};
        return scramble(squares + salts[role]);
    }
};

}  // namespace draughts

using draughts::Draughts;

}  // namespace nihilo
