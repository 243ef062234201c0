#include "games/fairy/mate.h"

#include "games/fairy/attacks.h"
#include "games/fairy/moves.h"

namespace nihilo::fairy {
namespace {

[[gnu::noinline]] bool is_legal_and_mates(const Tables& tables, const Position& position, Move drop) {
    if (!move_with_code(tables, position, code_of(tables, drop))) return false;
    const Position next = after(tables, position, drop);
    return next.finish == Finish::none && next.checkers && !has_legal_move(tables, next);
}

template <class Set>
std::optional<Move> find_mating_drop(const Tables& tables, const Position& position, Square king) {
    const Geometry& geometry = tables.geometry;
    const Side us = position.mover;
    const Side them = opponent(us);
    const Set occupied = as<Set>(position.occupied);
    const auto& sources = tables.sources[index(us)][king];
    const Set unblockable = (geometry.ring.at<Set>(king) | ~geometry.lines.at<Set>(king)) & ~occupied;
    Kinds checking = 0;
    for (Kind kind = 0; kind < tables.kinds; ++kind) {
        if (position.tally(us, kind) > 0 && (sources.at<Set>(kind) & unblockable))
            checking |= only_kind(kind);
    }
    checking &= ~only_kind(tables.spec.no_mate_by_drop);
    if (checking == 0) return std::nullopt;

    const Set without_king = occupied ^ only<Set>(king);
    Set guarded{};
    for (Kind kind = 0; kind < tables.kinds; ++kind)
        guarded |= attacks_of_all(tables, position, us, kind, without_king);
    const Set escapes = tables.piece(position.cells[king]).captures.leaps.template at<Set>(king) &
                        ~position.pieces<Set>(them) & ~guarded;
    for (const Kind kind : each_kind(checking)) {
        const PieceTables& piece = tables.piece(us, kind);
        for (const Square to : Each{sources.at<Set>(kind) & unblockable & ~escapes}) {
            if (escapes & ~attacks_of(tables, position, piece, to, without_king)) continue;
            if (attackers(tables, position, them, to, occupied) & without_king) continue;
            const Move drop{static_cast<Square>(max_squares + kind), to, Move::Type::drop, kind};
            if (is_legal_and_mates(tables, position, drop)) return drop;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Move> mating_drop(const Tables& tables, const Position& position) {
    const Square king = position.king(opponent(position.mover));
    if (king == no_square) return std::nullopt;
    return tables.wide ? find_mating_drop<SquareSet>(tables, position, king)
                       : find_mating_drop<Bits>(tables, position, king);
}

}  // namespace nihilo::fairy
