// A position as a network's piece-squares, and the feature sets that turn those into inputs.
#pragma once

#include "core/features.h"
#include "core/result.h"
#include "games/shogi/position.h"

namespace nihilo::shogi {

// Piece-squares number the pieces on the board first, then each side's hand, then the pieces missing from the
// set. So every position has 38 of them besides its kings'.

inline constexpr int kinds_on_board = index(Kind::dragon);
inline constexpr int pieces_besides_kings = 38;
inline constexpr int first_hand_piece_square = 2 * kinds_on_board * square_count;
inline constexpr int first_missing_piece_square = first_hand_piece_square + 2 * pieces_besides_kings;

constexpr PieceSquare board_piece_square(Side side, Kind kind, Square square) {
    return static_cast<PieceSquare>((index(side) * kinds_on_board + index(kind) - 1) * square_count +
                                    index(square));
}

/// A hand with three pawns holds the pawn's slots 0, 1 and 2.
constexpr PieceSquare hand_piece_square(Side side, Kind kind, int slot) {
    constexpr ByKind<std::uint8_t> first_slots{0, 0, 18, 22, 26, 30, 32, 34};
    return static_cast<PieceSquare>(first_hand_piece_square + index(side) * pieces_besides_kings +
                                    first_slots[index(kind)] + slot);
}

void list_piece_squares(const Position& position, PieceSquares& piece_squares);

inline void list_changes(const Position& position, Move move, Changes& changes) {
    const Side mover = position.mover();
    const Hand hand = position.hand(mover);
    changes.added.push_back(board_piece_square(mover, position.arriving(move), move.to()));
    if (move.is_drop()) {
        changes.removed.push_back(hand_piece_square(mover, move.dropped(), hand.count(move.dropped()) - 1));
        return;
    }
    changes.removed.push_back(board_piece_square(mover, position.kind_on(move.from()), move.from()));
    if (const Kind victim = position.kind_on(move.to()); victim != Kind::none) {
        changes.removed.push_back(board_piece_square(opponent(mover), victim, move.to()));
        changes.added.push_back(hand_piece_square(mover, unpromoted(victim), hand.count(unpromoted(victim))));
    }
}

/// A side without a king sees the board as it would with the king on its starting square.
inline KingSquares king_squares(const Position& position) {
    const auto king_square = [&](Side side) {
        const Square king = position.king(side);
        return static_cast<KingSquare>(king == Square::none ? seen_by(side, square_at(4, 8)) : king);
    };
    return {king_square(Side::first), king_square(Side::second)};
}

Result<FeatureMap> feature_map(const FeatureSet& set);

}  // namespace nihilo::shogi
