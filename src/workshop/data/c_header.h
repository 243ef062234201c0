// A network as one C99 header, with its weights, incremental updates and evaluation. It is made from the
// game's feature map and the network's head, so it serves any game. c_header.inc has its text.
#pragma once

#include <string>

#include "games/rules.h"
#include "nnue/network.h"

namespace nihilo {

Result<std::string> c_header(const Network& network, const Rules& rules);

}  // namespace nihilo
