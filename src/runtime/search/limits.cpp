#include "search/limits.h"

#include <algorithm>

#include "games/search_parameters.h"

namespace nihilo {

void allot_time(Limits& limits, const Clock& clock, std::int64_t overhead,
                const SearchParameters& parameters) {
    constexpr std::int64_t year = 365LL * 24 * 3600 * 1000;  // Keeps the sums below from overflowing.
    const auto sane = [&](std::int64_t time) { return std::clamp<std::int64_t>(time, 0, year); };
    const std::int64_t main_time = sane(sane(clock.remaining) - overhead);
    const std::int64_t all_time = sane(sane(clock.remaining) + sane(clock.byoyomi) - overhead);
    const std::int64_t free_time = all_time - main_time;

    const int moves = clock.moves_to_go > 0 ? std::min(clock.moves_to_go, parameters.time_moves_to_plan_for)
                                            : parameters.time_moves_to_plan_for;
    // A long game would run the clock down to about one increment, where a short stall of the machine loses.
    const std::int64_t reserve = std::min({3 * sane(clock.increment), std::int64_t{250}, main_time * 3 / 4});
    const std::int64_t usable = main_time - reserve;
    const std::int64_t share = usable / moves + sane(sane(clock.increment) - overhead) * 3 / 4;
    limits.hard_milliseconds = free_time + std::min(share * parameters.time_hard_shares, usable * 3 / 4);
    // Byoyomi that is not used is lost, so with no main time there is no reason to stop early.
    limits.soft_milliseconds =
        main_time == 0 ? unlimited : free_time + share * parameters.time_soft_percent / 100;
}

}  // namespace nihilo
