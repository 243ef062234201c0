// The safety of kings, and of the pseudo-royal pieces that extinction rules protect in the same way.
//
// Leapers and sliders are answered with pins and masks, as in chess. Whatever else could go wrong marks
// squares as `delicate`, and a move that touches one is tested by itself.
#pragma once

#include "games/fairy/attacks.h"

namespace nihilo::fairy {

/// For hoppers, lame leapers and the like, and for the flying general rule.
void find_unusual_threats(const Tables& tables, Position& position, SquareSet unusual);

template <class Set>
void find_checks_and_pins(const Tables& tables, Position& position) {
    const Side us = position.mover;
    const Square king = position.king(us);
    Set checkers{};
    Set pinned{};
    Set unusual{};
    if (king != no_square) {
        for (const Square from : Each{aiming_at<Set>(tables, position, opponent(us), king)}) {
            if (tables.has_unusual_attacks && tables.piece(position.cells[from]).captures.unusual) {
                unusual |= only<Set>(from);
                continue;
            }
            const Set blockers = tables.geometry.between[king].at<Set>(from) & as<Set>(position.occupied);
            checkers |= blockers ? Set{} : only<Set>(from);
            pinned |= several(blockers) ? Set{} : blockers;
        }
    }
    position.checkers = widened(checkers);
    position.pinned = widened(pinned & position.pieces<Set>(us));
    position.delicate = {};
    if (king == no_square) {
        if (tables.spec.king != no_kind && position.tally(us, tables.spec.king) > 0)
            position.delicate = everywhere;
    } else if (unusual || tables.spec.flying_general) {
        find_unusual_threats(tables, position, widened(unusual));
    }
    position.in_check = static_cast<bool>(as<Set>(position.checkers));
}

/// The side's pieces of the extinction kinds, if it has no more than `most` of their kind.
template <class Set>
Set extinction_pieces(const Tables& tables, const Position& position, Side side, int most) {
    const Set all = position.pieces<Set>(side);
    if (tables.spec.extinction_of_all && count(all) <= most) return all;
    Set found{};
    for (const Kind kind : each_kind(tables.spec.extinction_kinds)) {
        const Set pieces = position.pieces<Set>(side, kind);
        if (count(pieces) <= most) found |= pieces;
    }
    return found;
}

/// The pieces of which the side cannot spare one.
template <class Set>
Set pseudo_royals(const Tables& tables, const Position& position, Side side) {
    return extinction_pieces<Set>(tables, position, side, tables.spec.extinction_count + 1);
}

/// With the duple check rule, the side is in check when all of these are attacked.
template <class Set>
Set duple_royals(const Tables& tables, const Position& position, Side side) {
    return tables.spec.duple_check ? extinction_pieces<Set>(tables, position, side, max_squares) : Set{};
}

/// Nothing can capture next to its own pseudo-royal piece if captures explode.
template <class Set>
bool is_sheltered(const Tables& tables, Square square, Set their_royals) {
    return tables.spec.explosions && (tables.geometry.ring.at<Set>(square) & their_royals);
}

/// Whether the mover's pseudo-royal pieces are in check, and which squares bear on that.
template <class Set>
void guard_pseudo_royals(const Tables& tables, Position& position) {
    const Side them = opponent(position.mover);
    const Set royals = pseudo_royals<Set>(tables, position, position.mover);
    const Set duples = duple_royals<Set>(tables, position, position.mover);
    Set attacked{};
    for (const Square royal : Each{royals | duples}) {
        const Set aiming = aiming_at<Set>(tables, position, them, royal);
        position.delicate |= only(royal);
        for (const Square from : Each{aiming}) {
            const Movement& captures = tables.piece(position.cells[from]).captures;
            position.delicate |= deciding_squares(tables.geometry, captures, from, royal);
        }
        if (!attackers_among(tables, position, aiming, royal, as<Set>(position.occupied))) continue;
        position.delicate = everywhere;
        if (!is_sheltered(tables, royal, pseudo_royals<Set>(tables, position, them)))
            attacked |= only<Set>(royal);
    }
    position.pseudo_royal_check = (attacked & royals) || (duples && !(duples & ~attacked));
    position.in_check = position.in_check || position.pseudo_royal_check;
}

/// Plays the move, and then looks.
bool exposes_king(const Tables& tables, const Position& position, Move move);

bool exposes_pseudo_royal(const Tables& tables, const Position& position, Move move);

/// Plays the move, and then looks.
bool checks_after_playing(const Tables& tables, const Position& position, Move move);

/// Only a king can be given check in this sense.
template <class Set>
bool gives_check(const Tables& tables, const Position& position, Move move) {
    const Side us = position.mover;
    const Square king = position.king(opponent(us));
    if (king == no_square || move.type == Move::Type::pass) return false;
    if (tables.has_unusual_attacks || move.type == Move::Type::en_passant ||
        move.type == Move::Type::castling)
        return checks_after_playing(tables, position, move);
    const Set others = as<Set>(position.occupied) & ~(move.is_drop() ? Set{} : only<Set>(move.from));
    if (has(tables.sources[index(us)][king].at<Set>(move.kind), move.to) &&
        !(tables.geometry.between[king].at<Set>(move.to) & others)) {
        return true;
    }
    const bool may_discover = !move.is_drop() && has(tables.geometry.lines.at<Set>(king), move.from) &&
                              !(tables.geometry.between[king].at<Set>(move.from) & others);
    return may_discover && attackers(tables, position, us, king, others | only<Set>(move.to));
}

}  // namespace nihilo::fairy
