#include "games/fairy/royals.h"

#include "games/fairy/effects.h"

namespace nihilo::fairy {
namespace {

/// The board as the test of pseudo-royal pieces sees it after a move. Which pieces are royal is settled
/// before the move, so the next position would not do.
class RoyalTest {
public:
    RoyalTest(const Tables& tables, const Position& position, Move move)
        : tables_(tables),
          position_(position),
          move_(move),
          ours_(pseudo_royals<SquareSet>(tables, position, position.mover)),
          theirs_(pseudo_royals<SquareSet>(tables, position, opponent(position.mover))),
          origin_(move.is_drop() ? SquareSet{} : only(move.from)),
          occupied_(position.occupied ^ origin_),
          landing_(move.to) {}

    bool fails() {
        if (move_.type == Move::Type::castling && !castle()) return true;
        land();
        const SquareSet royals = royals_after();
        if (royals & ~occupied_) return true;
        const bool wins = static_cast<bool>(theirs_ & ~occupied_);
        if (!wins && attacked_among(royals)) return true;
        SquareSet duples = followed(duple_royals<SquareSet>(tables_, position_, position_.mover));
        if (tables_.spec.duple_check && promotes_to_royal()) duples |= only(landing_);
        return duples && attacked_among(duples) == duples;
    }

private:
    SquareSet attacked_among(SquareSet squares) const {
        SquareSet attacked{};
        for (const Square square : Each{squares}) {
            if (is_sheltered(tables_, square, theirs_)) continue;
            if (attackers(tables_, position_, opponent(position_.mover), square, occupied_) & ~only(landing_))
                attacked |= only(square);
        }
        return attacked;
    }

    /// False if a royal piece would leave or cross an attack.
    bool castle() {
        const CastlingTargets targets = castling_targets(tables_.spec, position_.mover, move_);
        const SquareSet crossed = origin_ | tables_.geometry.between[move_.from].at(targets.king);
        if ((ours_ & origin_) && attacked_among(crossed)) return false;
        occupied_ ^= only(move_.to) | only(targets.rook);
        landing_ = targets.king;
        return true;
    }

    void land() {
        const Spec& spec = tables_.spec;
        occupied_ |= only(landing_);
        if (move_.type == Move::Type::en_passant)
            occupied_ &= ~only(victim_square(tables_, position_, move_));
        if (!spec.explosions || !is_capture(position_, move_)) return;
        const SquareSet pawns = spec.pawn == no_kind ? SquareSet{} : position_.by_kind[spec.pawn];
        occupied_ &= ~((tables_.geometry.ring.at(landing_) & ~pawns & ~spec.walls) | only(landing_));
    }

    SquareSet followed(SquareSet pieces) const {
        return pieces & origin_ ? pieces ^ origin_ ^ only(landing_) : pieces;
    }

    bool promotes_to_royal() const {
        return move_.type == Move::Type::pawn_promotion &&
               includes(tables_.spec.extinction_kinds, move_.kind);
    }

    SquareSet royals_after() const {
        const SquareSet royals = followed(ours_);
        if (move_.is_drop() && includes(tables_.spec.extinction_kinds, move_.kind))
            return royals | only(landing_);
        if (!promotes_to_royal()) return royals;
        const SquareSet alike = position_.pieces(position_.mover, move_.kind);
        return count(alike) > tables_.spec.extinction_count ? royals & ~alike : royals | only(landing_);
    }

    const Tables& tables_;
    const Position& position_;
    const Move move_;
    const SquareSet ours_;
    const SquareSet theirs_;
    const SquareSet origin_;
    SquareSet occupied_;
    Square landing_;
};

}  // namespace

void find_unusual_threats(const Tables& tables, Position& position, SquareSet unusual) {
    const Square king = position.king(position.mover);
    for (const Square from : Each{unusual}) {
        const Movement& captures = tables.piece(position.cells[from]).captures;
        position.delicate |= deciding_squares(tables.geometry, captures, from, king);
    }
    const SquareSet checkers = unusual_attackers(tables, position, unusual, king, position.occupied);
    position.checkers |= checkers;
    if (faces_king(tables, position, king, {}))
        position.delicate |= tables.geometry.between[king].at(position.king(opponent(position.mover)));
    if (checkers || faces_king(tables, position, king, position.occupied)) position.delicate = everywhere;
}

bool exposes_king(const Tables& tables, const Position& position, Move move) {
    const Side us = position.mover;
    if (tables.spec.king == no_kind) return false;
    const Position next = rearranged(tables, position, move);
    const SquareSet king = next.pieces(us, tables.spec.king);
    if (!king) return false;
    const bool minds_facing = position.king(us) != no_square && move.type != Move::Type::en_passant &&
                              move.type != Move::Type::castling;
    return is_attacked_by(tables, next, opponent(us), lowest(king)) ||
           (minds_facing && faces_king(tables, next, lowest(king), next.occupied));
}

bool exposes_pseudo_royal(const Tables& tables, const Position& position, Move move) {
    return RoyalTest(tables, position, move).fails();
}

bool checks_after_playing(const Tables& tables, const Position& position, Move move) {
    const Side us = position.mover;
    return is_attacked_by(tables, rearranged(tables, position, move), us, position.king(opponent(us)));
}

}  // namespace nihilo::fairy
