// Defaults for a game on a rectangular board, so that it need only state its rules. A game derives from
// `GridGame<itself>`, and replaces any default by writing a function of the same name. game.h has the
// contracts.
//
// It must supply `info`, `layout`, `MoveList`, `start`, `legal_moves`, `play` and `verdict`. With a position
// type of its own in place of Mailbox, it also supplies `piece_on` and `set_up`, and `mover` unless that
// type has a member of that name.
#pragma once

#include "core/text.h"
#include "games/game.h"
#include "games/mailbox.h"

namespace nihilo {

/// A piece's move, a drop of a new piece, or a pass. A game with other choices, such as what to promote to,
/// brings a type of its own with `from` and `to`, and replaces `move_text` and `handle`.
struct GridMove {
    static constexpr std::uint8_t off_board = max_board_squares;

    std::uint8_t from;
    std::uint8_t to;

    static constexpr GridMove step(int from, int to) {
        return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
    }
    static constexpr GridMove drop(int to) { return step(off_board, to); }
    static constexpr GridMove pass() { return drop(off_board); }

    bool operator==(const GridMove&) const = default;
};

template <class Self, class PositionType = Mailbox, class MoveType = GridMove>
class GridGame {  // NOLINT(bugprone-crtp-constructor-accessibility): games are made with braces.
public:
    using Position = PositionType;
    using Move = MoveType;
    using Line = std::span<const Position>;

    // These three suit a Mailbox only.

    Side mover(const Position& position) const { return position.mover; }
    GridPiece piece_on(const Position& position, int square) const { return position.squares[square]; }
    /// The position with these pieces, which a user or a file has given. It may refuse an impossible one.
    Result<Position> set_up(const Mailbox& mailbox) const { return mailbox; }

    // Rules

    Position random_start(Random& /*random*/) const { return self().start(); }
    std::uint64_t hash(const Position& position) const { return hash_of(mailbox_of(position)); }

    // Notation. It holds the pieces and the mover, so a position with more in it needs its own.

    Result<Position> parse_position(std::string_view text, Notation /*notation*/) const {
        return accept(parse_mailbox(layout(), text));
    }
    std::string position_text(const Position& position, Notation /*notation*/) const {
        return mailbox_text(layout(), mailbox_of(position));
    }
    PackedPosition pack(const Position& position) const {
        return pack_mailbox(layout(), mailbox_of(position));
    }
    Result<Position> unpack(ByteSpan bytes) const { return accept(unpack_mailbox(layout(), bytes)); }
    Diagram diagram(const Position& position) const { return draw_mailbox(layout(), mailbox_of(position)); }

    /// Such as "a2a3", "d1" for a drop, or "pass".
    std::string move_text(const Position& /*position*/, Move move, Notation /*notation*/) const {
        if (!on_board(move.to)) return "pass";
        return (on_board(move.from) ? layout().square_name(move.from) : "") + layout().square_name(move.to);
    }
    Result<Move> parse_move(const Position& position, std::string_view text, Notation notation) const {
        text = trim(text);
        const auto found = find_legal(
            position, [&](Move move) { return self().move_text(position, move, notation) == text; });
        if (found) return *found;
        return Error{quote(text) + " is not legal in " + self().position_text(position, Notation::plain)};
    }
    MoveCode encode(const Position& /*position*/, Move move) const {
        return static_cast<MoveCode>(self().handle(move));
    }
    std::optional<Move> decode(const Position& position, MoveCode code) const {
        return find_legal(position, [&](Move move) { return self().encode(position, move) == code; });
    }
    MoveShape shape(const Position& position, Move move) const {
        const Position next = self().play(position, move);
        const Side them = opponent(self().mover(position));
        MoveShape result;
        for (const int square : {move.from, move.to}) {
            if (on_board(square)) result.path.push_back(layout().cell_of(square));
        }
        for (int square = 0; square < layout().squares(); ++square) {
            if (at(position, square).is_of(them) && !at(next, square).is_of(them)) {
                result.captures.push_back(layout().cell_of(square));
            }
        }
        if (const GridPiece landed = at(next, move.to); landed && landed != at(position, move.from)) {
            (on_board(move.from) ? result.promotion : result.drop) = layout().kinds[landed.kind()].name;
        }
        return result;
    }

    // Features: one input for each piece on each square.

    Result<FeatureMap> feature_map(const FeatureSet& set) const {
        return plain_feature_map(set, layout().inputs());
    }
    void list_piece_squares(const Position& position, PieceSquares& list) const {
        for_each_piece(position,
                       [&](GridPiece piece, int square) { list.push_back(piece_square(piece, square)); });
    }
    void list_changes(const Position& position, Move move, Changes& changes) const {
        const Position next = self().play(position, move);
        for (int square = 0; square < layout().squares(); ++square) {
            const GridPiece before = self().piece_on(position, square);
            const GridPiece after = self().piece_on(next, square);
            if (before == after) continue;
            if (before) changes.removed.push_back(piece_square(before, square));
            if (after) changes.added.push_back(piece_square(after, square));
        }
    }
    KingSquares king_squares(const Position& /*position*/) const { return {}; }
    int piece_count(const Position& position) const {
        int count = 0;
        for_each_piece(position, [&](GridPiece /*piece*/, int /*square*/) { ++count; });
        return count;
    }
    Score material(const Position& position) const {
        Score lead;
        for_each_piece(position, [&](GridPiece piece, int /*square*/) {
            lead += piece.side() == self().mover(position) ? value_of(piece) : -value_of(piece);
        });
        return lead;
    }

    // Search. The defaults assume little: zugzwang may be common, and only a move onto a piece is noisy.

    SearchTraits traits() const {
        return {.piece_to_count = 2 * layout().kind_count() * places,
                .from_to_count = places * places,
                .captured_count = 2 * layout().kind_count() + 1,
                .quiescence_plies = 8,
                .extend_single_reply = false,
                .zugzwang_is_common = true};
    }
    SearchParameters search_parameters() const { return {}; }

    bool forced(const Position& /*position*/) const { return false; }
    bool is_noisy(const Position& position, Move move) const { return self().captured(position, move) != 0; }
    void noisy_moves(const Position& position, auto& moves) const { add_moves(position, true, moves); }
    void quiet_moves(const Position& position, auto& moves) const { add_moves(position, false, moves); }
    MoveHandle handle(Move move) const { return static_cast<MoveHandle>(1 + self().from_to(move)); }
    std::optional<Move> find_move(const Position& position, MoveHandle wanted) const {
        return find_legal(position, [&](Move move) { return self().handle(move) == wanted; });
    }
    Score gain(const Position& position, Move move) const { return value_of(victim(position, move)); }
    /// It sees no recapture, and leaves those to the search.
    bool see_at_least(const Position& position, Move move, Score threshold) const {
        return self().gain(position, move) >= threshold;
    }
    int target(Move move) const { return move.to; }
    int piece_to(const Position& position, Move move) const {
        const GridPiece moved = at(position, move.from);
        return ((moved ? moved : GridPiece(self().mover(position))).code() - 1) * places + move.to;
    }
    int from_to(Move move) const { return move.from * places + move.to; }
    int captured(const Position& position, Move move) const { return victim(position, move).code(); }
    std::uint64_t structure_hash(const Position& /*position*/) const { return 0; }

    /// So `verdict` sees at least this much of a game's past during a search.
    int lookback(const Position& /*position*/) const { return max_lookback; }
    std::optional<Score> score_by_rule(Line line, Ply ply) const {
        const Outcome outcome = self().verdict(line).outcome;
        if (outcome == Outcome::ongoing) return std::nullopt;
        if (outcome == Outcome::draw) return draw_score;
        return outcome == win_for(self().mover(line.back())) ? win_in(ply) : loss_in(ply);
    }
    Score score_without_moves(const Position& position, Ply ply) const {
        return self().score_by_rule({&position, 1}, ply).value_or(draw_score);
    }

protected:
    bool has_legal_move(const Position& position) const {
        return find_legal(position, [](Move /*move*/) { return true; }).has_value();
    }

private:
    static constexpr int places = GridMove::off_board + 1;  ///< The squares of any board, and off it.

    const Self& self() const { return static_cast<const Self&>(*this); }
    const Layout& layout() const {
        // A game that makes its layout at run time must ask `is_valid` itself.
        if constexpr (requires { std::bool_constant<Self::layout.is_valid()>(); }) {
            static_assert(Self::layout.is_valid(),
                          "a layout needs 1 to 10 files and ranks, max_pieces_each, and 1 to 15 kinds of "
                          "piece, each with a lower-case letter of its own");
        }
        return self().layout;
    }

    static bool on_board(int square) { return square != GridMove::off_board; }
    GridPiece at(const Position& position, int square) const {
        return on_board(square) ? self().piece_on(position, square) : GridPiece();
    }
    GridPiece victim(const Position& position, Move move) const {
        const GridPiece piece = at(position, move.to);
        return piece.is_of(opponent(self().mover(position))) ? piece : GridPiece();
    }
    Score value_of(GridPiece piece) const { return Score(piece ? layout().kinds[piece.kind()].value : 0); }
    PieceSquare piece_square(GridPiece piece, int square) const {
        return layout().inputs().piece_square(piece.side(), piece.kind(), square);
    }

    void for_each_piece(const Position& position, auto visit) const {
        for (int square = 0; square < layout().squares(); ++square) {
            if (const GridPiece piece = self().piece_on(position, square)) visit(piece, square);
        }
    }
    Mailbox mailbox_of(const Position& position) const {
        Mailbox mailbox{.mover = self().mover(position)};
        for (int square = 0; square < layout().squares(); ++square) {
            mailbox.squares[square] = self().piece_on(position, square);
        }
        return mailbox;
    }
    Result<Position> accept(const Result<Mailbox>& mailbox) const {
        if (!mailbox) return mailbox.error();
        return self().set_up(*mailbox);
    }

    std::optional<Move> find_legal(const Position& position, auto matches) const {
        typename Self::MoveList legal;
        self().legal_moves(position, legal);
        for (const Move move : legal) {
            if (matches(move)) return move;
        }
        return std::nullopt;
    }
    void add_moves(const Position& position, bool noisy, auto& moves) const {
        typename Self::MoveList legal;
        self().legal_moves(position, legal);
        for (const Move move : legal) {
            if (self().is_noisy(position, move) == noisy) moves.push_back(move);
        }
    }
};

}  // namespace nihilo
