#include "games/fairy/attacks.h"

namespace nihilo::fairy {

SquareSet unusual_destinations(const Geometry& geometry, const Movement& movement, Square from,
                               SquareSet occupied, SquareSet shunned) {
    SquareSet squares{};
    for (const auto& [path, to] : movement.detours[from]) {
        if (!(path & occupied)) squares |= only(to);
    }
    if (!movement.hopping) return squares;

    const SquareSet seen = geometry.seen(from, occupied);
    const SquareSet hurdles = seen & occupied & ~shunned;
    const SquareSet beyond = geometry.seen(from, occupied ^ hurdles) & ~seen;
    squares |= beyond & movement.hops.at(from);
    if (const SquareSet landings = beyond & movement.grasshops.at(from)) {
        for (const Square hurdle : Each{hurdles}) squares |= landings & geometry.ring.at(hurdle);
    }
    return squares;
}

SquareSet deciding_squares(const Geometry& geometry, const Movement& movement, Square from, Square to) {
    SquareSet squares = geometry.between[to].at(from);
    for (const Movement::Detour& detour : movement.detours[from]) {
        if (detour.to == to) squares |= detour.path;
    }
    return squares;
}

SquareSet unusual_attackers(const Tables& tables, const Position& position, SquareSet aiming, Square target,
                            SquareSet occupied) {
    SquareSet found{};
    for (const Square from : Each{aiming}) {
        const PieceTables& piece = tables.piece(position.cells[from]);
        const bool attacks = piece.captures.unusual
                                 ? has(attacks_of(tables, position, piece, from, occupied), target)
                                 : !(tables.geometry.between[target].at(from) & occupied);
        if (attacks) found |= only(from);
    }
    return found;
}

}  // namespace nihilo::fairy
