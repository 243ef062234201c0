// What a move does to the board and the hands, told once for two listeners: the next position, and the
// network's list of changes.
#pragma once

#include "games/fairy/tables.h"

namespace nihilo::fairy {

inline bool is_capture(const Position& position, Move move) {
    if (move.type >= Move::Type::en_passant) return move.type == Move::Type::en_passant;
    return position.cells[move.to] != empty_cell;
}

/// A listener has `remove(square, cell)`, `put(square, cell)` and `add_to_tally(side, tally, amount)`.
/// Nothing is removed that the same move has put.
template <class Listener>
class Effects {
public:
    Effects(const Tables& tables, const Position& position, Listener& listener)
        : tables_(tables), position_(position), listener_(listener) {}

    [[gnu::always_inline]] void of(Move move) {
        Cell arriving = 0;
        if (move.type == Move::Type::plain) [[likely]] {
            arriving = position_.cells[move.from];
            listener_.remove(move.from, arriving);
            if (position_.cells[move.to] != empty_cell) capture(move.to);
        } else {
            arriving = begin_special(move);
            if (arriving == empty_cell) return;
        }
        if (tables_.has_side_effects && !survives_side_effects(move, arriving)) return;
        listener_.put(move.to, arriving);
    }

private:
    void capture(Square square) {
        listener_.remove(square, position_.cells[square]);
        hand_over(position_.cells[square]);
    }

    void hand_over(Cell cell) {
        if (tables_.has_hands && tables_.spec.captures_to_hand)
            listener_.add_to_tally(opponent(side_of(cell)), tables_.cells[cell].in_hand, 1);
    }

    /// Does all but put the piece on the target, and returns that piece. It does the whole of a castling.
    [[gnu::noinline]] Cell begin_special(Move move) {
        const Side us = position_.mover;
        if (move.type == Move::Type::pass) return empty_cell;
        if (move.is_drop()) {
            if (tables_.has_hands) listener_.add_to_tally(us, move.kind_in_hand(), -1);
            return cell_of(us, move.kind_in_hand(), move.type == Move::Type::drop ? 0 : turned_over);
        }
        const Cell leaving = position_.cells[move.from];
        listener_.remove(move.from, leaving);
        if (move.type == Move::Type::castling) {
            const CastlingTargets targets = castling_targets(tables_.spec, us, move);
            listener_.remove(move.to, position_.cells[move.to]);
            listener_.put(targets.king, leaving);
            listener_.put(targets.rook, position_.cells[move.to]);
            return empty_cell;
        }
        if (is_capture(position_, move)) capture(victim_square(tables_, position_, move));
        switch (move.type) {
            case Move::Type::promotion: return cell_of(us, tables_.kind_of(leaving), turned_over);
            case Move::Type::demotion: return cell_of(us, move.kind);
            case Move::Type::pawn_promotion: return tables_.cell_of({move.kind, us, true});
            default: return leaving;
        }
    }

    [[gnu::noinline]] bool survives_side_effects(Move move, Cell arriving) {
        const Spec& spec = tables_.spec;
        if (spec.explosions && !is_capture(position_, move)) return true;
        for (const Square square : Each{side_effects(tables_, position_, move)}) {
            if (spec.explosions) {
                capture(square);
            } else {
                listener_.remove(square, position_.cells[square]);
                listener_.put(square, cell_of(position_.mover, tables_.kind_of(position_.cells[square])));
            }
        }
        if (!spec.explosions || includes(spec.blast_immune, move.kind)) return true;
        hand_over(arriving);
        return false;
    }

    const Tables& tables_;
    const Position& position_;
    Listener& listener_;
};

}  // namespace nihilo::fairy
