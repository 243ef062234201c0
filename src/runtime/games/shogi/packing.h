// A position in 34 bytes: the 256 bits of a PackedSfenValue's position, then the ply number as a u16.
// Without one of the kings the code takes 257 bits, and the last one goes in the u16's top bit.
#pragma once

#include "core/bytes.h"
#include "core/result.h"
#include "games/description.h"
#include "games/shogi/position.h"

namespace nihilo::shogi {

PackedPosition pack(const Position& position);

/// Also takes the first 32 bytes alone, as ply 1, if both kings are there.
Result<Position> unpack(ByteSpan bytes);

}  // namespace nihilo::shogi
