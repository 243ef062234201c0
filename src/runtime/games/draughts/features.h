// What a network sees: four planes, of the viewer's men and kings and then the opponent's.
#pragma once

#include "core/features.h"
#include "core/result.h"
#include "games/draughts/position.h"

namespace nihilo::draughts {

constexpr int plane_of(Side side, bool king) {
    return 2 * index(side) + (king ? 1 : 0);
}

constexpr PieceSquare piece_square_of(const Grid& grid, Side side, bool king, Square square) {
    return static_cast<PieceSquare>(plane_of(side, king) * grid.count + grid.ordinal(square));
}

Result<FeatureMap> make_feature_map(const Variant& variant, const FeatureSet& set);

template <const Variant& V>
struct Features {
    static Result<FeatureMap> feature_map(const FeatureSet& set) { return make_feature_map(V, set); }

    static void list_piece_squares(const Position& position, PieceSquares& piece_squares) {
        for (const Side side : both_sides) {
            for (const Square square : EachSquare{position.pieces(side)}) {
                piece_squares.push_back(piece_square_of(V.grid, side, position.is_king(square), square));
            }
        }
    }

    static void list_changes(const Position& position, Move move, Changes& changes) {
        const Side side = position.mover;
        const bool king = position.is_king(move.from);
        changes.removed.push_back(piece_square_of(V.grid, side, king, move.from));
        changes.added.push_back(piece_square_of(V.grid, side, king || crowns(V, position, move), move.to));
        for (const Square victim : EachSquare{move.captured}) {
            changes.removed.push_back(
                piece_square_of(V.grid, opponent(side), position.is_king(victim), victim));
        }
    }

    /// On the orthogonal board, 1 for a side that has most of its pieces on its right. Otherwise 0.
    static KingSquares king_squares(const Position& position) {
        KingSquares result{};
        if constexpr (!V.grid.diagonal) {
            for (const Side side : both_sides) {
                const Bits pieces = position.pieces(side);
                result[index(side)] =
                    2 * count_bits(pieces & V.grid.left_half(side)) < count_bits(pieces) ? 1 : 0;
            }
        }
        return result;
    }

    static int piece_count(const Position& position) { return count_bits(position.occupied()); }
};

}  // namespace nihilo::draughts
