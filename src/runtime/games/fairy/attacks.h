// Which squares a piece attacks, and which pieces attack a square.
#pragma once

#include "games/fairy/tables.h"

namespace nihilo::fairy {

template <class Set>
Set shunned_by(const Position& position, const PieceTables& piece) {
    return piece.shuns_own_kind ? as<Set>(position.by_kind[piece.kind]) : Set{};
}

template <class Set>
Set attacks_of(const Tables& tables, const Position& position, const PieceTables& piece, Square from,
               Set occupied) {
    return destinations(tables.geometry, piece.captures, from, occupied, shunned_by<Set>(position, piece));
}

/// The squares diagonally ahead of the pawns, to White's left (-1) or right (1).
template <class Set>
Set pawn_captures(const Tables& tables, Side side, Set pawns, int sideways) {
    const Geometry& geometry = tables.geometry;
    const Set at_edge = as<Set>(sideways < 0 ? geometry.files[0] : geometry.last_file);
    return shifted(pawns & ~at_edge, tables.forward(side) + sideways);
}

template <class Set>
Set pawn_attacks(const Tables& tables, Side side, Set pawns) {
    return pawn_captures(tables, side, pawns, -1) | pawn_captures(tables, side, pawns, 1);
}

/// All that one side's pieces of a kind attack.
template <class Set>
Set attacks_of_all(const Tables& tables, const Position& position, Side side, Kind kind, Set occupied) {
    const PieceTables& piece = tables.piece(side, kind);
    const Set pieces = position.pieces<Set>(side, kind);
    if (kind == tables.spec.pawn) return pawn_attacks(tables, side, pieces) & as<Set>(piece.region);
    Set squares{};
    for (const Square from : Each{pieces}) squares |= attacks_of(tables, position, piece, from, occupied);
    return squares;
}

/// The side's pieces that would attack the target if nothing else mattered. There are few, so each can then
/// be tested by itself, however many kinds of piece the game has.
template <class Set>
Set aiming_at(const Tables& tables, const Position& position, Side side, Square target) {
    const auto& sources = tables.sources[index(side)][target];
    Set found{};
    for (int kind = 0; kind < tables.kinds; ++kind)
        found |= sources.at<Set>(kind) & as<Set>(position.by_kind[kind]);
    return found & position.pieces<Set>(side);
}

SquareSet unusual_attackers(const Tables& tables, const Position& position, SquareSet aiming, Square target,
                            SquareSet occupied);

/// Those of the aiming pieces that get there, as if just the `occupied` squares were.
template <class Set>
Set attackers_among(const Tables& tables, const Position& position, Set aiming, Square target, Set occupied) {
    if (tables.has_unusual_attacks) [[unlikely]] {
        return as<Set>(unusual_attackers(tables, position, widened(aiming), target, widened(occupied)));
    }
    Set found{};
    for (const Square from : Each{aiming}) {
        found |= tables.geometry.between[target].at<Set>(from) & occupied ? Set{} : only<Set>(from);
    }
    return found;
}

/// Pieces that `occupied` leaves out neither block nor attack.
template <class Set>
Set attackers(const Tables& tables, const Position& position, Side side, Square target, Set occupied) {
    return attackers_among(tables, position, aiming_at<Set>(tables, position, side, target) & occupied,
                           target, occupied);
}

inline bool is_attacked_by(const Tables& tables, const Position& position, Side side, Square target) {
    return static_cast<bool>(attackers(tables, position, side, target, position.occupied));
}

/// Whether the flying general rule forbids the mover's king to stand there.
inline bool faces_king(const Tables& tables, const Position& position, Square square, SquareSet occupied) {
    const Square other = position.king(opponent(position.mover));
    return tables.spec.flying_general && other != no_square &&
           tables.geometry.share_rank_or_file(other, square) &&
           !(tables.geometry.between[other].at(square) & occupied);
}

}  // namespace nihilo::fairy
