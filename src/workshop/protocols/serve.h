// An engine on a pair of streams, speaking UCI, USI or Hub.
#pragma once

#include <istream>
#include <ostream>

#include "protocols/session.h"

namespace nihilo {

/// Returns after `quit` or the end of the input, when every search has given its move. The calling thread
/// reads, and one other writes. A network that cannot be used is an InputError.
void serve(const Rules& rules, const EngineSetup& setup, std::istream& input, std::ostream& output);

/// The game is the protocol's usual one, or else the one that the network suits. Without a protocol the
/// first line picks it: `usi`, `hub`, or anything else for UCI.
void serve(std::optional<Protocol> protocol, const EngineSetup& setup, std::istream& input,
           std::ostream& output);

}  // namespace nihilo
