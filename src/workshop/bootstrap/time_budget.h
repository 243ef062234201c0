// How a run spends `--time`. Times are totals by the run's clock, and the budget may be `never`.
#pragma once

#include "bootstrap/gate.h"
#include "bootstrap/round.h"

namespace nihilo {

class TimeBudget {
public:
    /// If the run plays yardsticks, some of the time is kept back for the closing matches.
    TimeBudget(double seconds, const RunSnapshot& run);

    /// The smallest budget in which the run would play another round.
    static double least_for_more(const RunSnapshot& run, double now);

    double end() const { return end_; }
    bool is_limited() const { return seconds_ != never; }

    /// Whether only the last gate is left. `round_was_cut` says that the last round's games met their
    /// deadline.
    bool is_spent(const RunSnapshot& run, double now, bool round_was_cut) const;

    /// Whether a generation as long as the present one would still fit. A shorter one could not show a gain.
    bool fits_another_generation(const RunSnapshot& run, double now) const;

    RoundPlan plan_round(const RunSnapshot& run, double now, int threads) const;
    /// The short round with a refit that comes before a gate. Null if none is wanted, or has the time.
    std::optional<RoundPlan> plan_refit(const RunSnapshot& run, double now) const;
    GateLimits plan_gate(const RunSnapshot& run, bool last) const;

private:
    /// What rounds and refits may use of `seconds_`, with the last gate's usual share.
    double seconds_for_learning(const RunSnapshot& run) const;
    /// That, less the last refit's time.
    double seconds_for_rounds(const RunSnapshot& run) const;

    double end_;
    double seconds_;  ///< For rounds and gates.
};

}  // namespace nihilo
