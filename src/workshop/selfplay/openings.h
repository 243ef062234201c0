// Generated openings: random plies, with no book and no knowledge of the game.
#pragma once

#include "search/engine.h"

namespace nihilo {

struct OpeningSettings {
    int plies = 8;  ///< Half of the openings have one more, so that either side may be first to think.
    /// With a judge, an opening is kept only if a short search puts one side ahead by this much...
    int min_imbalance = 0;
    /// ...and by no more than this.
    int max_imbalance = 400;
    int judge_nodes = 300;
};

/// One per thread.
class OpeningGenerator {
public:
    /// Without a judge, every unfinished opening will do.
    OpeningGenerator(const Rules& rules, const OpeningSettings& settings, const Evaluation* judge = nullptr);

    /// A board with the random plies played, in a position that is neither over nor forced. It depends on
    /// `random` alone. If the judge accepts none of many tries, it is the nearest miss.
    std::unique_ptr<Board> generate(Random& random);

private:
    std::unique_ptr<Board> play_at_random(Random& random) const;

    const Rules& rules_;
    OpeningSettings settings_;
    std::optional<Engine> judge_;
};

}  // namespace nihilo
