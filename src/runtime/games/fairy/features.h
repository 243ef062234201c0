// A position as a network's piece-squares. Networks depend on their numbering, which is:
//
// 1. White's planes, and then Black's, each with one piece-square for every square. A side has a plane for
//    each kind that it can get in a game from the start, in the order of the kinds. Where it matters what a
//    turned-over piece was, such pieces have planes of their own, after the others.
// 2. White's tallies, and then Black's: each kind in hand, the checks still needed, and the promoted pawns
//    where they go back to being pawns. A tally of n has the first n of its slots.
// 3. Where a rule favours one side, one that is always present, and which only White's perspective sees.
// 4. A spare plane that no input sees, for pieces that only a set-up position can hold.
//
// White's perspective takes the piece-squares as its inputs. Black's shares them if some turn of the board
// makes its rules White's, and otherwise has a second set.
#pragma once

#include "games/fairy/tables.h"

namespace nihilo::fairy {

/// Fills in the layout, and each cell's `first_piece_square`.
void lay_out_features(Tables& tables);

Result<FeatureMap> feature_map(const Tables& tables, const FeatureSet& set);

void list_piece_squares(const Tables& tables, const Position& position, PieceSquares& piece_squares);

void list_changes(const Tables& tables, const Position& position, Move move, Changes& changes);

}  // namespace nihilo::fairy
