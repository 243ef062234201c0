// Simultaneous perturbation stochastic approximation (SPSA). Each trial shifts every number up or down at
// random, and plays that against the opposite shifts. Then every number moves a little towards the winner's
// value. One trial says almost nothing, but it says it about all the numbers at once, and the noise averages
// out.
#pragma once

#include <array>
#include <deque>
#include <vector>

#include "core/random.h"
#include "games/search_parameters.h"

namespace nihilo {

class Spsa {
public:
    /// A trial starts from the values as they stood this many trials earlier. So this many can be played at
    /// once, and the result is the same on any number of threads.
    static constexpr std::int64_t lag = 128;
    /// How many of a number's steps a trial shifts it by.
    static constexpr int shift_in_steps = 2;

    Spsa(const SearchParameters& start, std::vector<const ParameterInfo*> tuned, Random random);

    /// The two players of a trial. Its number may be at most `lag` - 1 past the next one to be recorded.
    std::array<SearchParameters, 2> rivals(std::int64_t trial) const;
    /// Takes the next trial's result: the first rival's wins less its losses, in a pair of games.
    void record(int lead);

    std::int64_t trials() const { return trials_; }
    const std::vector<const ParameterInfo*>& tuned() const { return tuned_; }
    /// Where each tuned number stands, before rounding.
    const std::vector<double>& values() const { return recent_.back(); }
    SearchParameters result() const;

private:
    int direction(std::int64_t trial, std::size_t number) const;

    SearchParameters start_;
    std::vector<const ParameterInfo*> tuned_;
    Random random_;
    std::int64_t trials_ = 0;
    std::deque<std::vector<double>> recent_;  ///< The values after each of the last `lag` trials.
};

}  // namespace nihilo
