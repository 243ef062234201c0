#include "tune/spsa.h"

#include <algorithm>
#include <cmath>

namespace nihilo {
namespace {

/// The share of its shift by which a number moves for a lead of one game. Falling as 1 / n, it gives each
/// trial an equal say in the long run. It does not depend on the budget, so a tune may stop at any time, or
/// go on.
double learning_rate(std::int64_t trial) {
    return 0.007 / (1 + static_cast<double>(trial) / 8000);
}

double within_range(const ParameterInfo& parameter, double value) {
    return std::clamp<double>(value, parameter.least, parameter.most);
}

}  // namespace

Spsa::Spsa(const SearchParameters& start, std::vector<const ParameterInfo*> tuned, Random random)
    : start_(start), tuned_(std::move(tuned)), random_(random), recent_(1) {
    for (const ParameterInfo* parameter : tuned_) recent_[0].push_back(parameter->get(start));
}

int Spsa::direction(std::int64_t trial, std::size_t number) const {
    return random_.fork(trial).fork(number).below(2) == 0 ? 1 : -1;
}

std::array<SearchParameters, 2> Spsa::rivals(std::int64_t trial) const {
    const std::int64_t known = std::max<std::int64_t>(trial + 1 - lag, 0);
    const std::vector<double>& centre = recent_.at(recent_.size() - 1 - (trials_ - known));
    std::array pair{start_, start_};
    Random dither = random_.fork(trial);
    for (std::size_t number = 0; number < tuned_.size(); ++number) {
        const ParameterInfo& parameter = *tuned_[number];
        // Rounding at random lets a value of 3.2 act as 3.2 on average, so that small numbers can move too.
        const double rounded = std::floor(centre[number] + dither.below(1000) / 1000.0);
        const int shift = direction(trial, number) * shift_in_steps * parameter.step;
        parameter.set(pair[0], static_cast<int>(within_range(parameter, rounded + shift)));
        parameter.set(pair[1], static_cast<int>(within_range(parameter, rounded - shift)));
    }
    return pair;
}

void Spsa::record(int lead) {
    std::vector<double> next = values();
    for (std::size_t number = 0; number < tuned_.size(); ++number) {
        const int shift = direction(trials_, number) * shift_in_steps * tuned_[number]->step;
        next[number] = within_range(*tuned_[number], next[number] + learning_rate(trials_) * lead * shift);
    }
    recent_.push_back(std::move(next));
    if (std::ssize(recent_) > lag) recent_.pop_front();
    ++trials_;
}

SearchParameters Spsa::result() const {
    SearchParameters parameters = start_;
    for (std::size_t number = 0; number < tuned_.size(); ++number) {
        tuned_[number]->set(parameters, static_cast<int>(std::lround(values()[number])));
    }
    return parameters;
}

}  // namespace nihilo
