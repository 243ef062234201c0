// What a network with attack inputs is told of a position, besides where the pieces are. docs/formats.md
// defines each fact.
#pragma once

#include "games/chess/features.h"

namespace nihilo::chess {

// Where each group of one side's facts begins.
inline constexpr int first_mobility = 0;                     ///< By kind (4), then free squares (28).
inline constexpr int first_check = first_mobility + 4 * 28;  ///< By kind (4), and a queen's beside the king.
inline constexpr int pawn_push_fact = first_check + 5;
/// By direction (9), own piece or not (2), attackers (2), then defenders (3).
inline constexpr int first_ring_square = pawn_push_fact + 1;
inline constexpr int first_shield = first_ring_square + 9 * 12;  ///< By side (2), then kind (6).
inline constexpr int first_victim = first_shield + 2 * 6;  ///< By kind (5), attacker (4), then defence (3).
inline constexpr int attack_fact_count = first_victim + 5 * 12;

constexpr PieceSquare attack_piece_square(Side side, int fact) {
    return static_cast<PieceSquare>(2 * kind_count * 64 + index(side) * attack_fact_count + fact);
}

void list_attack_facts(const Position& position, AttackFactsBySide& facts);

/// Only the pieces are set.
Position arrangement(const PieceSquares& piece_squares);

}  // namespace nihilo::chess
