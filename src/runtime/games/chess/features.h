// A chess position as a network's piece-squares, and the feature sets that turn those into inputs.
#pragma once

#include "core/features.h"
#include "games/chess/position.h"

namespace nihilo::chess {

constexpr PieceSquare piece_square_of(Side side, Kind kind, Square square) {
    return static_cast<PieceSquare>((index(side) * kind_count + kind) * 64 + index(square));
}

inline void list_piece_squares(const Position& position, PieceSquares& piece_squares) {
    PieceSquare* out = piece_squares.begin();
    for (const Side side : both_sides) {
        for (const Square square : Squares{position.pieces(side)}) {
            *out++ = piece_square_of(side, position.kind_on(square), square);
        }
    }
    piece_squares.resize(static_cast<int>(out - piece_squares.begin()));
}

inline void list_changes(const Position& position, Move move, Changes& changes) {
    const Side us = position.mover;
    const Kind kind = position.kind_on(move.from());
    changes.removed.push_back(piece_square_of(us, kind, move.from()));
    if (move.type() == Move::castling) {
        changes.removed.push_back(piece_square_of(us, rook, move.to()));
        changes.added.push_back(piece_square_of(us, king, move.king_target()));
        changes.added.push_back(piece_square_of(us, rook, move.rook_target()));
        return;
    }
    changes.added.push_back(piece_square_of(us, move.arriving(kind), move.to()));
    if (const Kind victim = position.victim(move); victim != no_kind) {
        const Square square = move.victim_square();
        changes.removed.push_back(piece_square_of(opponent(us), victim, square));
    }
}

Result<FeatureMap> feature_map(const FeatureSet& set);

}  // namespace nihilo::chess
