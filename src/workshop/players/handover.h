// How an outside engine is made to play with one of our networks: the network is exported to a file in the
// engine's format, and an option such as EvalFile names that file.
#pragma once

#include "nnue/network.h"
#include "players/outside_engine.h"
#include "players/player.h"

namespace nihilo {

/// The engine crashed, hung or made an illegal move.
class EngineFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Handover {
    std::string name;    ///< The engine's.
    std::string option;  ///< It is given the file, or the file's folder if its name ends in "dir".
    std::string file;    ///< A name without a folder. Its ending tells the format, as in `nihilo convert`.
};

/// Asks the engine for its name and options, and fills in what its description leaves open. Faults are
/// InputErrors.
Handover plan_handover(const Rules& rules, const OutsideEngine& engine, StopToken stop = {});

/// The score of one logit that engines expect of the handover's format, or 0 where the file itself says.
int usual_score_scale(const Rules& rules, const Handover& handover);

/// An engine that cannot read a network seldom says so. So it is handed a random one of this shape, and its
/// scores must then follow that network's. Faults are InputErrors, and that
/// includes a shape that the format cannot hold. Files are left in `folder`.
void try_handover(const Rules& rules, const OutsideEngine& engine, const Handover& handover,
                  const Architecture& architecture, const Path& folder, StopToken stop = {});

void export_network(const Rules& rules, const Network& network, const Path& file);

/// Exports the network under `folder`, where it must stay while the players are in use. Their scores are
/// converted to the network's units, which takes a few searches to compare the two. They throw EngineFailure
/// and never forfeit, since the network is not to blame.
PlayerFactory players_with(const Rules& rules, const OutsideEngine& engine, const Handover& handover,
                           const Network& network, const Path& folder, StopToken stop = {});

}  // namespace nihilo
