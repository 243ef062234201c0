// Where the opponent attacks, and from where the mover would give check. It orders quiet moves, keys their
// history, and spares checks from futility pruning.
#pragma once

#include "games/chess/position.h"
#include "games/game.h"

namespace nihilo::chess {

class Survey {
public:
    Survey() = default;
    explicit Survey(const Position& position) {
        const Side them = opponent(position.mover);
        const Bits occupied = position.occupied();
        const auto attacks_of = [&](Kind kind) {
            Bits squares = 0;
            for (const Square from : Squares{position.pieces(them, kind)})
                squares |= piece_attacks(kind, from, occupied);
            return squares;
        };
        const Bits by_pawns = pawn_attacks(them, position.pieces(them, pawn));
        const Bits by_minors = by_pawns | attacks_of(knight) | attacks_of(bishop);
        const Bits by_rooks = by_minors | attacks_of(rook);
        const Square target = position.king_square(them);
        attacked_ = by_rooks | attacks_of(queen) | king_attacks(target);
        unsafe_ = {0, by_pawns, by_pawns, by_minors, by_rooks, 0};

        const Bits diagonal = bishop_attacks(target, occupied);
        const Bits straight = rook_attacks(target, occupied);
        checking_ = {
            pawn_attacks(them, target), knight_attacks(target), diagonal, straight, diagonal | straight, 0};
    }

    Prospect prospect(const Position& position, Move move) const {
        const Kind kind = position.kind_on(move.from());
        return {has(attacked_, move.from()), has(attacked_, move.to()),
                int{has(unsafe_[kind], move.from())} - int{has(unsafe_[kind], move.to())},
                has(checking_[kind], move.to())};
    }

private:
    Bits attacked_ = 0;
    // By the kind that moves:
    std::array<Bits, kind_count> unsafe_{};  ///< Attacked by a cheaper piece.
    std::array<Bits, kind_count> checking_{};
};

}  // namespace nihilo::chess
