// The one check that every position passes, whether it comes from text or from bytes.
#pragma once

#include "core/result.h"
#include "games/shogi/position.h"

namespace nihilo::shogi {

/// Pieces may be missing, as in handicap games, and so may one king, as in mating problems. An error starts
/// with the field at fault.
Result<Position> checked_position(const Setup& setup);

const Setup& start_setup();

/// By unpromoted kind: the pieces of the set that are neither on the board nor in a hand.
ByKind<int> missing_pieces(const Setup& setup);

Setup setup_of(const Position& position);

}  // namespace nihilo::shogi
