// What a network with attack inputs is told of a position, besides where the pieces are. docs/formats.md
// defines each fact.
#pragma once

#include "games/shogi/features.h"

namespace nihilo::shogi {

// Where each group of one side's facts begins.
inline constexpr int first_mobility = 0;                          ///< By slider (4), then free squares (17).
inline constexpr int first_drop_check = first_mobility + 4 * 17;  ///< By kind (6), then nearness (2).
inline constexpr int first_slide_check = first_drop_check + 6 * 2;
/// By direction (9), content (3), attackers (2), then defenders (3).
inline constexpr int first_ring_square = first_slide_check + 2;
inline constexpr int first_promotion = first_ring_square + 9 * 18;
inline constexpr int first_victim = first_promotion + 3;  ///< By kind, attacker (4), then defence (3).
inline constexpr int attack_fact_count = first_victim + kinds_on_board * 12;

constexpr PieceSquare attack_piece_square(Side side, int fact) {
    return static_cast<PieceSquare>(first_missing_piece_square + pieces_besides_kings +
                                    index(side) * attack_fact_count + fact);
}

void list_attack_facts(const Position& position, AttackFactsBySide& facts);

/// With Black to move.
Position arrangement(const PieceSquares& piece_squares);

}  // namespace nihilo::shogi
