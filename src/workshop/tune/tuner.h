// Plays the trials of an SPSA tune on several threads, and saves each in a journal as it ends.
#pragma once

#include "arena/match.h"
#include "report/chart.h"
#include "system/journal.h"
#include "tune/spsa.h"

namespace nihilo {

class Tuner {
public:
    /// Takes up the trials that the journal holds. `match` gives the openings, clocks, threads and most
    /// pairs.
    Tuner(const Rules& rules, Contestant player, MatchSettings match, Spsa spsa, Journal& journal);

    /// Plays until it has all its pairs, or `go_on` returns false after one. Throws Interrupted if a stop is
    /// requested.
    void run(const std::function<bool()>& go_on);

    const Spsa& spsa() const { return spsa_; }
    /// A web page with a chart of each number's path.
    std::string page() const;

private:
    /// As the journal stores it.
    struct Trial {
        std::uint64_t opening_hash = 0;
        std::int64_t lead = 0;
    };

    void record(const Trial& trial);

    const Rules& rules_;
    Contestant player_;
    MatchSettings match_;
    Spsa spsa_;
    Journal& journal_;
    std::vector<std::uint64_t> opening_hashes_;
    /// For each tuned number. Points are thinned out as the tune grows.
    std::vector<std::vector<Chart::Point>> paths_;
    std::int64_t trials_per_point_ = 1;
};

}  // namespace nihilo
