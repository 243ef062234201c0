#include "games/fairy/moves.h"

#include <algorithm>
#include <tuple>

#include "games/fairy/effects.h"
#include "games/fairy/generator.h"

namespace nihilo::fairy {
namespace {

/// After the drop, half of the side's pieces of that kind can still stand on each colour.
bool keeps_colours_even(const Tables& tables, const Position& position, Move drop) {
    const Kind kind = tables.spec.opposite_coloured;
    const SquareSet dark = tables.geometry.dark;
    const SquareSet placed = position.pieces(position.mover, kind);
    const int total = count(placed) + position.tally(position.mover, kind);
    if (drop.kind == kind) return count(placed & (has(dark, drop.to) ? dark : ~dark)) < (total + 1) / 2;
    const SquareSet room = placed | (drop_squares<SquareSet>(tables, position, kind) & ~only(drop.to));
    return std::min(count(room & dark), count(room & ~dark)) >= total / 2;
}

/// The rules that the generator leaves out.
template <class Set>
bool is_allowed(const Tables& tables, const Position& position, Move move) {
    const Spec& spec = tables.spec;
    const bool is_drop = move.is_drop();
    if ((!spec.checks_allowed || (is_drop && !spec.drop_checks_allowed)) &&
        gives_check<Set>(tables, position, move))
        return false;
    if (is_drop && spec.opposite_coloured != no_kind && !keeps_colours_even(tables, position, move))
        return false;
    if (spec.mutually_immune != 0 && is_capture(position, move)) {
        const Kind kind = tables.kind_of(position.cells[move.from]);
        if (includes(spec.mutually_immune, kind) && kind == tables.kind_of(position.cells[move.to]))
            return false;
    }

    const Set delicate = as<Set>(position.delicate);
    const bool is_delicate = has(delicate, move.to) || (!is_drop && has(delicate, move.from));
    if (spec.pseudo_royal) {
        const bool is_drastic =
            is_drop ? includes(spec.extinction_kinds, move.kind)
                    : move.type != Move::Type::plain || (spec.explosions && is_capture(position, move));
        if ((is_delicate || is_drastic) && exposes_pseudo_royal(tables, position, move)) return false;
    }
    return !is_delicate || !exposes_king(tables, position, move);
}

/// Returns the end of the moves that are left.
template <class Set>
Move* vet(const Tables& tables, const Position& position, Move* begin, Move* end) {
    if (!tables.vets_moves && !as<Set>(position.delicate)) return end;
    return std::remove_if(begin, end, [&](Move move) { return !is_allowed<Set>(tables, position, move); });
}

/// All but a pass.
template <class Set>
Move* generate(const Tables& tables, const Position& position, Selection selection, Move* begin) {
    const Side us = position.mover;
    const bool moves_pieces = position.duty != Duty::drop;
    const bool must_capture = position.duty == Duty::capture;
    if (must_capture && selection == Selection::quiet && position.captures_are_noisy) return begin;

    Generator<Set> generator(tables, position, selection, ~Set{}, begin);
    for (int i = 0; moves_pieces && i < tables.kinds; ++i) {
        const Kind kind = tables.by_worth[i];
        if (const Set origins = position.pieces<Set>(us, kind)) generator.add_moves(kind, origins);
    }
    if (tables.spec.drops && !must_capture && (selection != Selection::noisy || tables.has_goals)) {
        for (Kind kind = 0; kind < tables.kinds; ++kind) generator.add_drops(kind);
    }
    Move* end = generator.end();
    if (as<Set>(position.en_passant) && moves_pieces && selection != Selection::quiet)
        end = add_en_passant(tables, position, everywhere, everywhere, end);
    if (position.castling[index(us)][castler] != no_square && position.duty == Duty::none &&
        selection != Selection::noisy)
        end = add_castling(tables, position, end);
    return vet<Set>(tables, position, begin, end);
}

Move* generate(const Tables& tables, const Position& position, Selection selection, Move* begin) {
    return tables.wide ? generate<SquareSet>(tables, position, selection, begin)
                       : generate<Bits>(tables, position, selection, begin);
}

[[gnu::noinline]] bool has_move_besides_pass(const Tables& tables, const Position& position) {
    MoveList room;
    return generate(tables, position, Selection::all, room.begin()) != room.begin();
}

std::optional<Move> legal_pass(const Tables& tables, const Position& position) {
    const Side us = position.mover;
    const SideSpec& rules = tables.spec.of(us);
    if (!(rules.may_pass || rules.passes_on_stalemate) || position.duty != Duty::none || position.checkers ||
        !position.pieces(us) || (rules.passes_on_stalemate && has_move_besides_pass(tables, position))) {
        return std::nullopt;
    }
    const Square square = position.king(us) != no_square ? position.king(us) : lowest(position.pieces(us));
    const Move pass{square, square, Move::Type::pass, tables.kind_of(position.cells[square])};
    return is_allowed<SquareSet>(tables, position, pass) ? std::optional(pass) : std::nullopt;
}

/// Lists the moves between two squares, so that it cannot disagree with the whole list.
template <class Set>
std::optional<Move> find_between(const Tables& tables, const Position& position, Square from, Square to,
                                 std::uint16_t code) {
    const Side us = position.mover;
    std::array<Move, max_kinds + 3> moves;  // A pawn's choices, and it may stay, turn over or turn back.
    Generator<Set> generator(tables, position, Selection::all, only<Set>(to), moves.data());
    Move* end = moves.data();
    if (from >= max_squares) {
        if (!tables.spec.drops || from - max_squares >= tables.kinds) return std::nullopt;
        generator.add_drops(static_cast<Kind>(from - max_squares));
        end = generator.end();
    } else if (from >= tables.squares || !has(position.pieces<Set>(us), from) ||
               position.duty == Duty::drop) {
        return std::nullopt;
    } else if (!has(position.pieces<Set>(us), to)) {
        generator.add_moves(tables.kind_of(position.cells[from]), only<Set>(from));
        end = generator.end();
        if (has(as<Set>(position.en_passant), to))
            end = add_en_passant(tables, position, only(from), only(to), end);
    } else if (from == to) {
        if (const std::optional<Move> pass = legal_pass(tables, position)) *end++ = *pass;
    } else if (from == position.castling[index(us)][castler] && position.duty == Duty::none) {
        end = add_castling(tables, position, end);
    }
    for (Move* move = moves.data(); move != end; ++move) {
        if (code_of(tables, *move) == code && vet<Set>(tables, position, move, move + 1) != move)
            return *move;
    }
    return std::nullopt;
}

}  // namespace

void add_legal_moves(const Tables& tables, const Position& position, MoveList& moves, Selection selection) {
    if (position.finish != Finish::none) return;
    const int before = moves.size();
    moves.resize(static_cast<int>(generate(tables, position, selection, moves.end()) - moves.begin()));
    if (!tables.has_passes || selection == Selection::noisy) return;
    if (moves.size() > before && tables.spec.of(position.mover).passes_on_stalemate) return;
    if (const std::optional<Move> pass = legal_pass(tables, position)) moves.push_back(*pass);
}

bool has_legal_move(const Tables& tables, const Position& position) {
    return position.finish == Finish::none &&
           (has_move_besides_pass(tables, position) || (tables.has_passes && legal_pass(tables, position)));
}

int place_of_pawn_promotion(const Tables& tables, Move move) {
    const auto before = [](Move a, Move b) {
        return std::tie(a.from, a.to, a.kind) < std::tie(b.from, b.to, b.kind);
    };
    const std::vector<Move>& all = tables.pawn_promotions;
    return static_cast<int>(std::lower_bound(all.begin(), all.end(), move, before) - all.begin());
}

std::optional<Move> move_with_code(const Tables& tables, const Position& position, std::uint16_t code) {
    if (code == 0 || position.finish != Finish::none) return std::nullopt;
    const int place = (code - 1) % codes_per_variation;
    auto from = static_cast<Square>(place / 128);
    auto to = static_cast<Square>(place % 128);
    if ((code - 1) / codes_per_variation == static_cast<int>(Move::Type::pawn_promotion)) {
        if (place >= std::ssize(tables.pawn_promotions)) return std::nullopt;
        from = tables.pawn_promotions[place].from;
        to = tables.pawn_promotions[place].to;
    }
    if (to >= tables.squares) return std::nullopt;
    return tables.wide ? find_between<SquareSet>(tables, position, from, to, code)
                       : find_between<Bits>(tables, position, from, to, code);
}

bool is_noisy_in_general(const Tables& tables, const Position& position, Move move) {
    switch (move.type) {
        case Move::Type::en_passant: return true;
        case Move::Type::castling:
        case Move::Type::pass: return false;
        case Move::Type::pawn_promotion:
            if (move.kind == tables.best_promotion[index(position.mover)]) return true;
            break;
        case Move::Type::promotion:
            if (tables.piece(position.cells[move.from]).promotion_is_noisy) return true;
            break;
        default: break;
    }
    if (position.cells[move.to] != empty_cell && position.captures_are_noisy) return true;
    return tables.has_goals && is_goal(tables, position, move);
}

}  // namespace nihilo::fairy
