// Short matches against opponents that never change, which tell how strong a run's network is. Their games
// are not kept, and no decision of the run depends on them.
#pragma once

#include <vector>

#include "bootstrap/snapshot.h"
#include "bootstrap/work_context.h"

namespace nihilo {

struct YardstickMatch {
    int generation = 0;
    Yardstick yardstick = Yardstick::classical;
    Evaluation opponent;
    std::int64_t pairs = 0;  ///< In all, with those that the log already has.
};

/// What the game offers: its hand-written evaluation or else material, and its shipped network if it has one.
std::vector<std::pair<Yardstick, Evaluation>> yardsticks_of(const Rules& rules);

/// For a champion that has just been crowned, if the run's work since the last such matches pays for them.
std::vector<YardstickMatch> matches_on_the_way(const RunSnapshot& run);

/// For the network that the run ends with.
std::vector<YardstickMatch> closing_matches(const RunSnapshot& run);

/// Plays the pairs that the log lacks, until `deadline`, but a few in any case. Nothing if none was played.
std::optional<YardstickEntry> play_yardstick(const RunSnapshot& run, const YardstickMatch& match,
                                             double deadline, const WorkContext& context);

}  // namespace nihilo
