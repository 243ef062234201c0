// Which of the search's numbers are worth tuning for a game. One that changes nothing there, such as a null
// move's margin in draughts, would only drift with the noise.
#pragma once

#include <vector>

#include "games/search_parameters.h"
#include "search/evaluation.h"
#include "system/monitor.h"

namespace nihilo {

/// Those that change some search of the `bench` positions at this many nodes. With a clock, time management's
/// too.
std::vector<const ParameterInfo*> live_parameters(const Rules& rules, const Evaluation& evaluation,
                                                  const SearchParameters& start, std::int64_t nodes,
                                                  bool on_a_clock, StopToken stop);

}  // namespace nihilo
