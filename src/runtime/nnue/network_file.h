// The `.nnue` file, to and from memory. docs/formats.md gives the layout.
#pragma once

#include "core/bytes.h"
#include "nnue/network.h"

namespace nihilo {

/// Whether the bytes begin as a network file does.
bool looks_like_network(ByteSpan bytes);

/// The game that the header names, without loading or checking the rest. It points into the bytes.
GameLabel network_game(ByteSpan bytes);

Bytes save_network(const Network& network);

/// Any bytes are safe, and the network keeps no reference to them.
Result<Network> load_network(ByteSpan bytes);

/// A checksum of the weights alone: equal for networks that play alike, whatever their lineage says.
std::uint32_t fingerprint(const Network& network);

}  // namespace nihilo
