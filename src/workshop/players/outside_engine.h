// How to start another engine program, as the command line describes it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/result.h"
#include "games/description.h"
#include "system/process.h"

namespace nihilo {

struct OutsideEngine {
    Program program;
    Protocol protocol = Protocol::uci;
    std::vector<std::pair<std::string, std::string>> options;  ///< Names and values, in the order given.
    std::string name;                                          ///< Empty for the one that it gives itself.
    double grace_seconds = 5;  ///< How late an answer may be before the engine counts as hung.
    bool game_check = true;    ///< It must show that it plays the game (outside_game.h).

    // Where it is handed networks (handover.h). Empty texts leave the choice to `plan_handover`.
    std::string net_option;
    std::string net_file;
    bool net_check = true;
};

/// Whether the text is meant as an outside engine, and not as a NET.
bool describes_outside_engine(std::string_view text);

/// From `cmd=PROGRAM[,arg=A][,dir=D][,proto=P][,option.NAME=VALUE][,name=N][,grace=5s]`, in any order.
/// `game-check=false` trusts an engine to play the game. `net-option=NAME`, `net-file=NAME` and
/// `net-check=false` are for an engine that is handed networks.
/// `\,` is a comma within a value. Faults are InputErrors.
OutsideEngine parse_outside_engine(std::string_view text, Protocol default_protocol);

Result<Protocol> parse_protocol(std::string_view name);
std::string_view protocol_name(Protocol protocol);

}  // namespace nihilo
