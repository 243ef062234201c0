// A match as its user sees it: progress and forfeits while it runs, and the answer after.
#pragma once

#include "arena/match.h"
#include "cli/answer.h"
#include "system/progress.h"

namespace nihilo {

class MatchReporter {
public:
    /// `names` are A's and B's.
    MatchReporter(const MatchSettings& settings, std::array<std::string, 2> names)
        : settings_(settings), names_(std::move(names)) {}

    void add(const GamePair& pair, const MatchTally& tally, Progress& progress);
    bool has_games() const { return tally_.games() > 0; }
    Answer answer(bool complete) const;

private:
    std::string standing() const;
    void report_openings(Answer& answer) const;
    void report_forfeits(Answer& answer) const;

    const MatchSettings& settings_;
    std::array<std::string, 2> names_;
    MatchTally tally_;
    std::vector<std::string> forfeits_;  ///< The first few, in words.
    Stopwatch stopwatch_;
};

}  // namespace nihilo
