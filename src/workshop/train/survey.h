// What training will make of its data: how many positions it uses, and why it leaves out the rest.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "system/monitor.h"
#include "train/targets.h"

namespace nihilo {

/// Of the files with a positive weight.
struct DataSurvey {
    std::uint64_t stored = 0;
    /// The positions of each Use. Those of `Use::trained` are one epoch, and 0 only if there is none.
    std::array<std::uint64_t, use_count> by_use{};
    /// Beyond about half a million positions, the counts are estimated from so many.
    bool estimated = false;
    /// Among positions of decisive games whose score is not 0, the share in which it favours the winner.
    std::optional<double> agreement;

    std::uint64_t operator[](Use use) const { return by_use[static_cast<std::size_t>(use)]; }
};

DataSurvey survey_data(std::span<const WeightedData> data, const TrainSettings& settings,
                       StopToken stop = {});

}  // namespace nihilo
