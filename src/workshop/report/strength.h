// How strong a run's network is, from its matches against the yardsticks, in figures and in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/description.h"
#include "run/log.h"

namespace nihilo {

/// Such as "the shipped network".
std::string_view opponent_name(Yardstick yardstick);

/// Whom that gate's candidate played, such as "generation 3" or "random weights".
std::string opponent_name(const RunLog& log, const GateEntry& gate);

/// One side took over 95% of the points. The match then gives no figure, as it cannot tell 500 Elo from 900.
bool is_lopsided(const Tally& tally);

/// Such as "won 30, drew 5, lost 13 (+191 ± 144 Elo)".
std::string result_text(const Tally& tally, double elo, double elo_error);

/// A place on a public rating list. docs/runs.md gives the basis.
struct RoughRating {
    enum class Bound : std::uint8_t { about, below, above };

    Bound bound = Bound::about;  ///< Not `about` if every match was lopsided.
    int value = 0;
    int error = 0;  ///< With that of the basis.
    std::string basis;
};

struct RunStrength {
    int generation = 0;
    bool is_best = false;                 ///< It is best.nnue, and not merely the latest candidate.
    std::vector<YardstickEntry> matches;  ///< Empty if that generation has played none.
    std::optional<RoughRating> rating;    ///< Where the yardsticks themselves have been rated.
};

/// Of the log's `final_generation`.
RunStrength strength_of(const GameInfo& game, const RunLog& log);

/// Who played, and under which conditions.
std::string strength_heading(const RunStrength& strength);

std::string rating_text(const RoughRating& rating);

}  // namespace nihilo
