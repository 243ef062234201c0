// A chess-like game from a rules file, as a Game. All such games share this one type, and so one search.
#pragma once

#include "games/fairy/drawing.h"
#include "games/fairy/endings.h"
#include "games/fairy/exchange.h"
#include "games/fairy/features.h"
#include "games/fairy/fen.h"
#include "games/fairy/mate.h"
#include "games/fairy/moves.h"
#include "games/fairy/noise.h"
#include "games/fairy/notation.h"
#include "games/fairy/packing.h"
#include "games/fairy/survey.h"
#include "games/shogi/search_parameters.h"

namespace nihilo {

struct Fairy {
    using Position = fairy::Position;
    using Move = fairy::Move;
    using MoveList = fairy::MoveList;
    using Survey = fairy::Survey;
    using Line = std::span<const Position>;

    const fairy::Tables& tables;
    const GameInfo& info;

    // Rules
    Position start() const { return tables.start; }
    Position random_start(Random& /*random*/) const { return start(); }
    static Side mover(const Position& position) { return position.mover; }
    static std::uint64_t hash(const Position& position) { return position.hash; }
    void legal_moves(const Position& position, MoveList& moves) const {
        add_legal_moves(tables, position, moves);
    }
    Position play(const Position& position, Move move) const { return after(tables, position, move); }
    Verdict verdict(Line line) const { return fairy::verdict(tables, line); }

    // Notation
    Result<Position> parse_position(std::string_view text, Notation /*notation*/) const {
        return completed(parse_fen(tables.spec, text));
    }
    std::string position_text(const Position& position, Notation /*notation*/) const {
        return to_fen(tables.spec, setup_of(tables, position));
    }
    Result<Move> parse_move(const Position& position, std::string_view text, Notation notation) const {
        return notation == Notation::record ? parse_san(tables, position, text)
                                            : parse_uci(tables, position, text);
    }
    std::string move_text(const Position& position, Move move, Notation notation) const {
        return notation == Notation::record ? to_san(tables, position, move) : to_uci(tables, position, move);
    }
    PackedPosition pack(const Position& position) const {
        return fairy::pack(tables.spec, setup_of(tables, position));
    }
    Result<Position> unpack(ByteSpan bytes) const { return completed(fairy::unpack(tables.spec, bytes)); }
    MoveCode encode(const Position& /*position*/, Move move) const { return MoveCode{code_of(tables, move)}; }
    std::optional<Move> decode(const Position& position, MoveCode code) const {
        return move_with_code(tables, position, static_cast<std::uint16_t>(code));
    }
    Diagram diagram(const Position& position) const { return draw(tables.spec, setup_of(tables, position)); }
    MoveShape shape(const Position& position, Move move) const { return shape_of(tables, position, move); }

    // Evaluation
    Result<FeatureMap> feature_map(const FeatureSet& set) const { return fairy::feature_map(tables, set); }
    void list_piece_squares(const Position& position, PieceSquares& piece_squares) const {
        fairy::list_piece_squares(tables, position, piece_squares);
    }
    void list_changes(const Position& position, Move move, Changes& changes) const {
        fairy::list_changes(tables, position, move, changes);
    }
    static KingSquares king_squares(const Position& position) { return position.anchors; }
    int piece_count(const Position& position) const {
        return std::min<int>(position.piece_count, tables.usual_pieces);
    }
    Score material(const Position& position) const { return fairy::material(tables, position); }

    // Search
    SearchTraits traits() const { return tables.traits; }
    SearchParameters search_parameters() const {
        return tables.spec.captures_to_hand ? shogi::search_parameters : SearchParameters{};
    }
    static bool forced(const Position& position) { return position.forced; }
    void noisy_moves(const Position& position, MoveList& moves) const {
        add_legal_moves(tables, position, moves, fairy::Selection::noisy);
    }
    void quiet_moves(const Position& position, MoveList& moves) const {
        add_legal_moves(tables, position, moves, fairy::Selection::quiet);
    }
    bool is_noisy(const Position& position, Move move) const {
        return fairy::is_noisy(tables, position, move);
    }
    Survey survey(const Position& position) const { return {tables, position}; }
    MoveHandle handle(Move move) const { return MoveHandle{code_of(tables, move)}; }
    std::optional<Move> find_move(const Position& position, MoveHandle handle) const {
        return decode(position, static_cast<MoveCode>(handle));
    }
    Score gain(const Position& position, Move move) const { return fairy::gain(tables, position, move); }
    bool see_at_least(const Position& position, Move move, Score threshold) const {
        return fairy::see_at_least(tables, position, move, threshold);
    }
    static int target(Move move) { return move.to; }
    int piece_to(const Position& position, Move move) const {
        return (2 * move.kind + index(position.mover)) * tables.squares + move.to;
    }
    int from_to(Move move) const { return move.from * tables.squares + move.to; }
    int captured(const Position& position, Move move) const {
        return tables.kind_of(position.cells[move.to]);
    }
    static std::uint64_t structure_hash(const Position& position) { return position.part_hashes[0]; }
    static std::uint64_t pieces_hash(const Position& position, Side side) {
        return position.part_hashes[1 + index(side)];
    }
    int lookback(const Position& position) const { return fairy::lookback(tables, position); }
    std::optional<Score> score_by_rule(Line line, Ply ply) const {
        return fairy::score_by_rule(tables, line, ply);
    }
    Score score_without_moves(const Position& position, Ply ply) const {
        return fairy::score_without_moves(tables, position, ply);
    }
    DrawCounters draw_counters(const Position& position) const {
        return {tables.clock_limit - position.halfmove_clock, position.halfmove_clock};
    }
    Position played_on(Position position, int plies) const {
        if (position.halfmove_clock + plies >= tables.clock_limit) position.halfmove_clock = 0;
        return position;
    }
    std::optional<Move> winning_move(const Position& position) const {
        return tables.seeks_drop_mates ? mating_drop(tables, position) : std::nullopt;
    }
    /// A side with just a few pawns and a king is too often in zugzwang.
    bool may_pass(const Position& position) const {
        constexpr int many_pieces = 10;
        if (tables.traits.zugzwang_is_common) return false;
        fairy::SquareSet others = position.pieces(position.mover);
        if (tables.spec.captures_to_hand || count(others) >= many_pieces) return true;
        for (const fairy::Kind kind : fairy::each_kind(tables.slow_kinds | fairy::only_kind(tables.anchor)))
            others &= ~position.by_kind[kind];
        return static_cast<bool>(others);
    }
    Position pass(const Position& position) const { return after_null_move(tables, position); }

private:
    Result<Position> completed(const Result<fairy::Setup>& setup) const {
        if (!setup) return setup.error();
        return complete(tables, *setup);
    }
};

static_assert(Game<Fairy> && HasPass<Fairy> && HasSurvey<Fairy> && HasDrawCounters<Fairy> &&
              HasWinningMove<Fairy> && HasPiecesHash<Fairy>);

}  // namespace nihilo
