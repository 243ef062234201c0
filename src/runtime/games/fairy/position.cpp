#include "games/fairy/position.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "games/fairy/editor.h"
#include "games/fairy/effects.h"
#include "games/fairy/finishes.h"
#include "games/fairy/moves.h"
#include "games/fairy/royals.h"

namespace nihilo::fairy {
namespace {

/// The quiescence search tries every move of a forced position, and in a game of compulsory captures that
/// need never end. So a position with more captures than this counts as quiet, and is left to the evaluation.
constexpr int most_forced_captures = 2;

std::uint16_t counted_on(std::uint16_t counter, int step) {
    return static_cast<std::uint16_t>(std::min(counter + step, max_counter));
}

template <class Set>
Square place_of(const Position& position, Side side, Kind kind, Square otherwise) {
    const Set pieces = kind == no_kind ? Set{} : position.pieces<Set>(side, kind);
    return pieces ? lowest(pieces) : otherwise;
}

template <class Set>
void find_royals(const Tables& tables, Position& position) {
    for (const Side side : both_sides) {
        position.kings[index(side)] = place_of<Set>(position, side, tables.spec.king, no_square);
        position.anchors[index(side)] = place_of<Set>(position, side, tables.anchor, 0);
    }
}

template <class Set>
void find_threats(const Tables& tables, Position& position) {
    find_checks_and_pins<Set>(tables, position);
    if (tables.spec.pseudo_royal) guard_pseudo_royals<Set>(tables, position);
}

/// A mover who has a move of that sort may make no other. A drop comes before a capture.
[[gnu::noinline]] void find_duty(const Tables& tables, Position& position) {
    const Spec& spec = tables.spec;
    const Side us = position.mover;
    MoveList moves;
    const auto takes_on = [&](Duty duty) {
        position.duty = duty;
        add_legal_moves(tables, position, moves);
        if (moves.empty()) position.duty = Duty::none;
        return !moves.empty();
    };
    const bool owes_drop =
        spec.must_drop &&
        (spec.must_drop_kind == no_kind ? position.in_hand(us) : position.tally(us, spec.must_drop_kind)) > 0;
    if (owes_drop && takes_on(Duty::drop)) return;
    if (!spec.must_capture || !takes_on(Duty::capture)) return;
    position.captures_are_noisy = position.captures_are_noisy && moves.size() <= most_forced_captures;
    position.forced = position.forced || position.captures_are_noisy;
}

/// `previous` and `move` led to the position, unless `previous` is null.
[[gnu::always_inline]] inline void find_outlook(const Tables& tables, Position& position,
                                                const Position* previous, Move move) {
    position.finish = Finish::none;
    position.duty = Duty::none;
    position.forced = position.in_check;
    position.captures_are_noisy = tables.captures_are_noisy;
    if (tables.spec.must_capture || tables.spec.must_drop) find_duty(tables, position);
    if (tables.has_finishes) find_finish(tables, position, previous, move);
}

/// For a piece that has just been dropped on its side's castling rank.
void grant_castling(const Tables& tables, Position& next, Side us, Move move) {
    const Spec& spec = tables.spec;
    const int rank = spec.relative_rank(us, spec.castling_rank);
    const Square king = spec.square_at(spec.castling_king_file, rank);
    const auto ours = [&](Square square) {
        return has(next.pieces(us), square) ? tables.kind_of(next.cells[square]) : no_kind;
    };
    if (spec.of(us).castling_king == no_kind || ours(king) != spec.of(us).castling_king) return;
    for (const int wing : {kingside, queenside}) {
        const Square rook = spec.square_at(wing == kingside ? spec.files - 1 : 0, rank);
        if (rook != king && includes(spec.of(us).castling_rooks, ours(rook)) &&
            (move.to == king || move.to == rook))
            Editor<SquareSet>(tables, next).set_castling(us, wing, king, rook);
    }
}

[[gnu::noinline]] void update_castling(const Tables& tables, const Position& position, Move move,
                                       Position& next) {
    const Side us = position.mover;
    if (move.type == Move::Type::pass) return;
    SquareSet touched = side_effects(tables, position, move);
    if (!move.is_drop()) touched |= only(move.from) | only(move.to);
    Editor<SquareSet> editor(tables, next);
    for (const Side side : both_sides) {
        const auto& squares = position.castling[index(side)];
        for (const int wing : {kingside, queenside}) {
            if (squares[wing] != no_square && (has(touched, squares[wing]) || has(touched, squares[castler])))
                editor.set_castling(side, wing, no_square, no_square);
        }
    }
    if (move.type == Move::Type::castling && tables.spec.opposite_castling) {
        const bool rightwards = castling_targets(tables.spec, us, move).king > move.from;
        editor.set_castling(opponent(us), rightwards ? kingside : queenside, no_square, no_square);
    }
    if (move.is_drop() && tables.spec.castling_after_drops) grant_castling(tables, next, us, move);
}

/// For an initial move that no other move of the piece could make.
[[gnu::noinline]] SquareSet squares_passed(const Tables& tables, const Position& position, Move move) {
    const Side them = opponent(position.mover);
    const SideSpec& takers = tables.spec.of(them);
    const SquareSet passed = tables.geometry.between[move.from].at(move.to);
    if (move.kind != tables.spec.pawn) return (passed | only(move.to)) & takers.en_passant_region;
    const SquareSet attacked = pawn_attacks(tables, them, position.pieces(them, tables.spec.pawn));
    return passed & takers.en_passant_region & (takers.always_en_passant_square ? everywhere : attacked);
}

[[gnu::always_inline]] inline void update_counters(const Tables& tables, const Position& position, Move move,
                                                   Position& next) {
    const Side us = position.mover;
    const bool captures = is_capture(position, move);
    bool resets = captures || move.is_drop() || move.type == Move::Type::pawn_promotion ||
                  (move.type == Move::Type::promotion && !tables.spec.demotion);
    if (!resets) {
        const PieceTables& piece = tables.piece(position.cells[move.from]);
        const auto landing = [&] {
            return move.type == Move::Type::castling ? castling_targets(tables.spec, us, move).king : move.to;
        };
        resets = piece.resets_clock && !piece.free_reach.has(landing(), move.from);
    }
    next.halfmove_clock = resets ? 0 : counted_on(position.halfmove_clock, 1);
    next.history = resets && !tables.spec.captures_to_hand ? 0 : counted_on(position.history, 1);
    next.fullmove_number = counted_on(position.fullmove_number, index(us));
    next.after_pass = move.type == Move::Type::pass;
    next.after_new_piece = !captures && (move.is_drop() || move.changes_kind());
}

template <class Set>
void play(const Tables& tables, const Position& position, Move move, Position& next) {
    const Side us = position.mover;
    Editor<Set> editor(tables, next);
    Effects(tables, position, editor).of(move);
    update_counters(tables, position, move, next);

    const Set castlers = as<Set>(position.castlers);
    if (move.is_drop()
            ? tables.spec.castling_after_drops || (castlers && tables.has_side_effects)
            : castlers && (has(castlers, move.from) || has(castlers, move.to) || tables.has_side_effects)) {
        update_castling(tables, position, move, next);
    }
    if (as<Set>(position.en_passant)) editor.set_en_passant({});
    if (move.type == Move::Type::plain || move.type == Move::Type::en_passant) {
        const PieceTables& piece = tables.piece(us, move.kind);
        if (piece.has_initial_moves && piece.passing.has(move.from, move.to))
            editor.set_en_passant(squares_passed(tables, position, move));
    }

    editor.change_mover();
    // A king is never captured, so it stays where it is unless it moves.
    if (move.kind == tables.anchor || tables.anchor != tables.spec.king) find_royals<Set>(tables, next);
    find_threats<Set>(tables, next);
    if (tables.spec.check_counting && as<Set>(next.checkers) && next.tally(us, checks_tally) > 0)
        editor.add_to_tally(us, checks_tally, -1);
    find_outlook(tables, next, &position, move);
}

SquareSet flipped_by(const Tables& tables, const Position& position, Move move) {
    const SquareSet ours = position.pieces(position.mover);
    const SquareSet theirs = position.pieces(opponent(position.mover));
    const SquareSet ring = tables.geometry.ring.at(move.to);
    if (tables.spec.flips == Enclosing::reversi) {
        SquareSet flipped{};
        for (const Square end : Each{tables.geometry.seen(move.to, ~theirs) & ours})
            flipped |= tables.geometry.between[move.to].at(end);
        return flipped;
    }
    const bool flips =
        tables.spec.flips == Enclosing::ataxx || move.type == Move::Type::plain || (ring & ours);
    return flips ? ring & theirs : SquareSet{};
}

}  // namespace

Position after(const Tables& tables, const Position& position, Move move) {
    Position next;
    std::memcpy(&next, &position, tables.position_bytes);
    if (tables.wide) {
        play<SquareSet>(tables, position, move, next);
    } else {
        play<Bits>(tables, position, move, next);
    }
    return next;
}

Position rearranged(const Tables& tables, const Position& position, Move move) {
    Position next;
    std::memcpy(&next, &position, tables.position_bytes);
    Editor<SquareSet> editor(tables, next);
    Effects(tables, position, editor).of(move);
    return next;
}

void settle(const Tables& tables, Position& position) {
    find_royals<SquareSet>(tables, position);
    if (tables.wide) {
        find_threats<SquareSet>(tables, position);
    } else {
        find_threats<Bits>(tables, position);
    }
    find_outlook(tables, position, nullptr, {});
}

Position after_null_move(const Tables& tables, const Position& position) {
    Position next;
    std::memcpy(&next, &position, tables.position_bytes);
    Editor<SquareSet> editor(tables, next);
    if (position.en_passant) editor.set_en_passant({});
    editor.change_mover();
    next.history = 0;
    next.after_pass = next.after_new_piece = false;
    settle(tables, next);
    return next;
}

Square victim_square(const Tables& tables, const Position& position, Move move) {
    if (move.type != Move::Type::en_passant) return is_capture(position, move) ? move.to : no_square;
    // A custom piece stands on the last of its en passant squares. A pawn is the first piece past them.
    const bool upwards = position.mover == black;
    const SquareSet theirs = position.pieces(opponent(position.mover));
    Square victim = no_square;
    if (const SquareSet marked = position.en_passant & position.occupied) {
        victim = upwards ? highest(marked) : lowest(marked);
    } else {
        const int ray = Geometry::along_file + (upwards ? 0 : Geometry::line_count);
        const SquareSet past = tables.geometry.rays[move.to].at(ray) & theirs;
        if (!past) return no_square;
        victim = upwards ? lowest(past) : highest(past);
    }
    return has(theirs, victim) && victim != position.king(opponent(position.mover)) ? victim : no_square;
}

CastlingTargets castling_targets(const Spec& spec, Side side, Move move) {
    const int wing = move.to > move.from ? kingside : queenside;
    const Square king =
        spec.square_at(spec.castling_files[wing], spec.relative_rank(side, spec.castling_rank));
    return {king, static_cast<Square>(wing == kingside ? king - 1 : king + 1)};
}

SquareSet side_effects(const Tables& tables, const Position& position, Move move) {
    const Spec& spec = tables.spec;
    if (!tables.has_side_effects || move.type == Move::Type::pass || move.type == Move::Type::castling)
        return {};
    const Square victim = victim_square(tables, position, move);
    const SquareSet others = victim == no_square ? everywhere : ~(only(victim) | only(move.from));
    if (!spec.explosions) return flipped_by(tables, position, move) & others;
    if (victim == no_square) return {};
    SquareSet blasted =
        tables.geometry.ring.at(move.to) & (position.by_side[0] | position.by_side[1]) & others;
    for (const Kind kind : each_kind(spec.blast_immune | only_kind(spec.pawn)))
        blasted &= ~position.by_kind[kind];
    return blasted;
}

}  // namespace nihilo::fairy
