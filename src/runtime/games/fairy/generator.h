// Lists the moves that a position's pieces can make. It sees to the king's safety from leapers and sliders,
// and leaves the rarer rules to `is_allowed` in moves.cpp.
#pragma once

#include "games/fairy/moves.h"
#include "games/fairy/noise.h"
#include "games/fairy/royals.h"

namespace nihilo::fairy {

SquareSet enclosing_drop_squares(const Tables& tables, const Position& position);

/// Where the mover may drop that kind, as far as the board goes.
template <class Set>
Set drop_squares(const Tables& tables, const Position& position, Kind kind) {
    const Spec& spec = tables.spec;
    Set squares = as<Set>(tables.piece(position.mover, kind).drop_squares) & ~as<Set>(position.occupied);
    if (spec.enclosing_drop != Enclosing::none) squares &= as<Set>(enclosing_drop_squares(tables, position));
    for (int file = 0; kind == spec.undoubled && file < spec.files; ++file) {
        const Set on_file = as<Set>(tables.geometry.files[file]);
        if (count(on_file & position.pieces<Set>(position.mover, kind)) >= spec.undoubled_count)
            squares &= ~on_file;
    }
    return squares;
}

/// These append to `out`, and return the new end.
Move* add_en_passant(const Tables& tables, const Position& position, SquareSet origins, SquareSet targets,
                     Move* out);
Move* add_castling(const Tables& tables, const Position& position, Move* out);

template <class Set>
class Generator {
public:
    using Type = Move::Type;

    /// It lists only moves to the `targets`.
    Generator(const Tables& tables, const Position& position, Selection selection, Set targets, Move* out)
        : tables_(tables),
          spec_(tables.spec),
          position_(position),
          us_(position.mover),
          selection_(selection),
          occupied_(as<Set>(position.occupied)),
          enemies_(position.pieces<Set>(opponent(us_))),
          targets_(targets & (position.duty == Duty::capture ? enemies_ : enemies_ | ~occupied_)),
          answers_(targets_ & check_answers()),
          out_(out) {}

    Move* end() const { return out_; }

    [[gnu::always_inline]] void add_moves(Kind kind, Set origins) {
        const PieceTables& piece = tables_.piece(us_, kind);
        if (kind == spec_.pawn) {
            add_pawn_moves(piece, origins);
        } else if (kind == spec_.king) {
            add_king_moves(piece, lowest(origins));
        } else if (piece.may_change_kind) {
            for (const Square from : Each{origins}) add_with_promotions(piece, from);
        } else {
            const Set wanted = answers_ & selected(kind) & ~as<Set>(piece.stuck);
            for (const Square from : Each{origins})
                add(from, landings(piece, from, wanted), Type::plain, kind);
        }
    }

    void add_drops(Kind kind) {
        if (!spec_.free_drops && position_.tally(us_, kind) == 0) return;
        const Kind owed = spec_.must_drop ? spec_.must_drop_kind : no_kind;
        if (owed != no_kind && owed != kind && position_.tally(us_, owed) > 0) return;

        const Set squares = answers_ & drop_squares<Set>(tables_, position_, kind);
        const auto drop_as = [&](Type type, Kind arriving) {
            const Set wanted = selected(arriving) & ~as<Set>(tables_.piece(us_, arriving).stuck);
            add(static_cast<Square>(max_squares + kind), squares & wanted, type, arriving);
        };
        drop_as(Type::drop, kind);
        const Kind promoted = spec_.drops_promoted ? spec_.pieces[kind].promoted : no_kind;
        if (promoted != no_kind) drop_as(Type::promoted_drop, promoted);
    }

private:
    /// Where a piece other than the king may land: anywhere, or where it answers the check.
    Set check_answers() const {
        const Set checkers = as<Set>(position_.checkers);
        if (!checkers || position_.delicate == everywhere) return ~Set{};
        if (several(checkers)) return {};
        return checkers | tables_.geometry.between[position_.king(us_)].template at<Set>(lowest(checkers));
    }

    /// The targets on which such a piece's arrival suits the selection. It agrees with `is_noisy`.
    Set selected(Kind arriving, bool always_noisy = false) const {
        if (selection_ == Selection::all) return ~Set{};
        Set noisy = always_noisy ? ~Set{} : position_.captures_are_noisy ? enemies_ : Set{};
        if (tables_.has_goals) noisy |= goal_squares<Set>(tables_, position_, arriving);
        return selection_ == Selection::noisy ? noisy : ~noisy;
    }

    /// A pinned piece stays between its king and the slider, or takes the slider.
    [[gnu::noinline]] Set pin_line(Square from) const {
        int line = 0;
        while (!has(tables_.geometry.whole(line, from), position_.king(us_))) ++line;
        return tables_.geometry.seen_along(line, from, occupied_);
    }

    [[gnu::always_inline]] Set landings(const PieceTables& piece, Square from, Set wanted) const {
        const Geometry& geometry = tables_.geometry;
        const Set shunned = shunned_by<Set>(position_, piece);
        Set squares{};
        if (piece.captures_as_it_moves) {
            squares = destinations(geometry, piece.moves, from, occupied_, shunned);
        } else {
            squares = lopsided_landings(piece, from, wanted, shunned);
        }
        if (piece.has_initial_moves) squares |= initial_landings(piece, from);
        squares &= wanted & ~shunned;
        return has(as<Set>(position_.pinned), from) ? squares & pin_line(from) : squares;
    }

    [[gnu::noinline]] Set lopsided_landings(const PieceTables& piece, Square from, Set wanted,
                                            Set shunned) const {
        Set squares{};
        if (wanted & occupied_) squares = attacks_of(tables_, position_, piece, from, occupied_) & occupied_;
        if (wanted & ~occupied_)
            squares |= destinations(tables_.geometry, piece.moves, from, occupied_, shunned) & ~occupied_;
        return squares;
    }

    [[gnu::noinline]] Set initial_landings(const PieceTables& piece, Square from) const {
        return destinations(tables_.geometry, piece.initial_moves, from, occupied_) & ~occupied_;
    }

    void add(Square from, Set targets, Type type, Kind kind) {
        // The bytes of a move could be any member, as far as the compiler knows, so it works on a copy.
        Move* out = out_;
        for (const Square to : Each{targets}) *out++ = {from, to, type, kind};
        out_ = out;
    }

    void add_king_moves(const PieceTables& piece, Square from) {
        const Set others = occupied_ ^ only<Set>(from);
        Set squares = landings(piece, from, targets_ & selected(piece.kind));
        for (const Square to : Each{squares}) {
            if (attackers(tables_, position_, opponent(us_), to, others) ||
                faces_king(tables_, position_, to, widened(others))) {
                squares ^= only<Set>(to);
            }
        }
        add(from, squares, Type::plain, piece.kind);
    }

    bool is_within_limit(Kind kind) const {
        const int limit = spec_.pieces[kind].promotion_limit;
        return limit == 0 || count(position_.pieces<Set>(us_, kind)) < limit;
    }

    void add_pawn_promotions(Square from, Set targets) {
        for (const Kind kind : each_kind(spec_.of(us_).promotion_choices)) {
            const bool best = kind == tables_.best_promotion[index(us_)];
            if (is_within_limit(kind)) add(from, targets & selected(kind, best), Type::pawn_promotion, kind);
        }
    }

    void add_turning(const PieceTables& piece, Square from, Set targets) {
        const Kind promoted = spec_.pieces[piece.kind].promoted;
        add(from, targets & selected(promoted, piece.promotion_is_noisy), Type::promotion, promoted);
    }

    void add_with_promotions(const PieceTables& piece, Square from) {
        const Set zone = as<Set>(spec_.of(us_).promotion_region);
        const Set squares = landings(piece, from, answers_);
        Set unchanged = squares & ~as<Set>(piece.stuck);
        if ((squares & zone) && tables_.promotes_as_pawn(us_, piece.kind)) {
            add_pawn_promotions(from, squares & zone);
            if (spec_.mandatory_pawn_promotion) unchanged &= ~zone;
        }

        const Set turning =
            squares & (has(zone, from) ? ~Set{} : zone) & (spec_.promotion_on_capture ? occupied_ : ~Set{});
        if (turning) {
            const Kind promoted = spec_.pieces[piece.kind].promoted;
            const Kind origin = position_.cells[from] & cell_kind_bits;
            const bool promotes = promoted != no_kind && is_within_limit(promoted);
            const bool demotes = spec_.demotion && (position_.cells[from] & turned_over) != 0;
            if (promotes) add_turning(piece, from, turning);
            if (demotes) add(from, turning & selected(origin), Type::demotion, origin);
            if ((promotes || demotes) && spec_.mandatory_piece_promotion) unchanged &= ~turning;
        }
        add(from, unchanged & selected(piece.kind), Type::plain, piece.kind);
    }

    /// A pawn in its zone may turn over as well as choose, but only as it arrives there.
    [[gnu::noinline]] void add_pawn_arrivals(const PieceTables& pawn, Set targets, int step) {
        for (const Square to : Each{targets}) {
            const auto from = static_cast<Square>(to - step);
            if (has(as<Set>(position_.pinned), from) && !has(pin_line(from), to)) continue;
            add_pawn_promotions(from, only<Set>(to));
            if (spec_.pieces[pawn.kind].promoted != no_kind &&
                (!spec_.promotion_on_capture || has(occupied_, to)))
                add_turning(pawn, from, only<Set>(to));
        }
    }

    void add_pawn_moves(const PieceTables& pawn, Set pawns) {
        const SideSpec& rules = spec_.of(us_);
        const Set zone = as<Set>(rules.promotion_region);
        const Set pinned = as<Set>(position_.pinned);
        const Set unchanged =
            selected(pawn.kind) & ~as<Set>(pawn.stuck) & (spec_.mandatory_pawn_promotion ? ~zone : ~Set{});
        const auto add_steps = [&](Set targets, int step) {
            targets &= answers_;
            Move* out = out_;
            for (const Square to : Each{targets & unchanged}) {
                const auto from = static_cast<Square>(to - step);
                if (!has(pinned, from) || has(pin_line(from), to))
                    *out++ = {from, to, Type::plain, pawn.kind};
            }
            out_ = out;
            if (targets & zone) add_pawn_arrivals(pawn, targets & zone, step);
        };

        const int up = tables_.forward(us_);
        const Set victims = enemies_ & as<Set>(pawn.region);
        add_steps(pawn_captures(tables_, us_, pawns, -1) & victims, up - 1);
        add_steps(pawn_captures(tables_, us_, pawns, 1) & victims, up + 1);

        const Set open = as<Set>(pawn.region) & ~occupied_;
        const auto pushed = [&](Set squares) { return shifted(squares, up) & open; };
        add_steps(pushed(pushed(pawns & as<Set>(rules.double_step_region))), 2 * up);
        add_steps(pushed(pawns), up);
        if (const Set sprinters = pawns & as<Set>(rules.triple_step_region))
            add_steps(pushed(pushed(pushed(sprinters))), 3 * up);
    }

    const Tables& tables_;
    const Spec& spec_;
    const Position& position_;
    const Side us_;
    const Selection selection_;
    const Set occupied_;
    const Set enemies_;
    const Set targets_;
    const Set answers_;
    Move* out_;
};

}  // namespace nihilo::fairy
