// A player that is another program, driven over UCI, USI or Hub 2.
#pragma once

#include "players/dialect.h"
#include "players/outside_engine.h"
#include "players/player.h"

namespace nihilo {

/// Each player starts a process of its own at once, and a new one for the game after a forfeit. A program
/// that cannot be started or fails its handshake is an InputError, not a forfeit. Once a stop is
/// requested, a wait for the engine throws Interrupted.
PlayerFactory outside_players(const Rules& rules, const OutsideEngine& engine, StopToken stop = {});

/// Starts the engine once, to check it and its options, and gives the name that it goes by.
std::string introduce(const Rules& rules, const OutsideEngine& engine, StopToken stop = {});

/// Starts the engine, and asks only who it is. It is not told to get ready, for which it may need a network.
Greeting greeting_of(const OutsideEngine& engine, StopToken stop = {});

/// The name that it goes by.
std::string name_of(const OutsideEngine& engine, const Greeting& greeting);

}  // namespace nihilo
