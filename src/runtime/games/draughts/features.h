// What a network sees: four planes, of the viewer's men and kings and then the opponent's.
#pragma once

#include "core/features.h"
#include "core/result.h"
#include "games/draughts/variant.h"

namespace nihilo::draughts {

constexpr int plane_of(Side side, bool king) {
    return 2 * index(side) + (king ? 1 : 0);
}

constexpr PieceSquare piece_square_of(const Grid& grid, Side side, bool king, Square square) {
    return static_cast<PieceSquare>(plane_of(side, king) * grid.count + grid.ordinal(square));
}

Result<FeatureMap> make_feature_map(const Variant& variant, const FeatureSet& set);

inline void list_piece_squares(const Grid& grid, const Position& position, PieceSquares& piece_squares) {
    for (const Side side : both_sides) {
        for (const Square square : EachSquare{position.pieces(side)}) {
            piece_squares.push_back(piece_square_of(grid, side, position.is_king(square), square));
        }
    }
}

inline void list_changes(const Grid& grid, const Position& position, Move move, Changes& changes) {
    const Side side = position.mover;
    const bool king = position.is_king(move.from);
    changes.removed.push_back(piece_square_of(grid, side, king, move.from));
    changes.added.push_back(piece_square_of(grid, side, king || move.crowns, move.to));
    for (const Square victim : EachSquare{move.captured}) {
        changes.removed.push_back(piece_square_of(grid, opponent(side), position.is_king(victim), victim));
    }
}

/// On a board with a mirror, 1 for a side that has more pieces on its right than on its left. Otherwise 0.
inline KingSquares king_squares(const Grid& grid, const Position& position) {
    if (!grid.has_mirror()) return {};
    const auto leans_right = [&](Side side) -> KingSquare {
        const Bits pieces = position.pieces(side);
        return count_bits(pieces & grid.left_half(side)) <
               count_bits(pieces & grid.left_half(opponent(side)));
    };
    return {leans_right(Side::first), leans_right(Side::second)};
}

}  // namespace nihilo::draughts
