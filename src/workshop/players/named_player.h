// What a player means on the command line: a NET, or an outside engine as `cmd=PROGRAM,...`.
#pragma once

#include "players/player.h"
#include "search/evaluation.h"
#include "system/monitor.h"

namespace nihilo {

struct NamedPlayer {
    std::string name;  ///< For results and records.
    PlayerFactory players;
    Origin origin = Origin::imported;  ///< Of the games that it plays.
    std::optional<Protocol> protocol;  ///< An outside engine's.
};

/// An outside engine is started once, so that its faults show here. Faults are InputErrors. `stop` ends
/// any wait for such an engine, now or in a game.
NamedPlayer find_player(const std::string& text, const Rules& rules, const MoveBudget& typical,
                        Foreign foreign = Foreign::refuse, StopToken stop = {});

}  // namespace nihilo
