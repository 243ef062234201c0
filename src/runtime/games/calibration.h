// What makes a level, and a chance to win, mean about the same in every game. docs/levels.md says how the
// levels were measured. The other numbers are estimates.
#pragma once

#include <array>

namespace nihilo {

struct Calibration {
    /// One number for each of the levels 1 to 9, in rising order.
    using ByLevel = std::array<int, 9>;

    /// Where each level stands on the ladder of handicaps in search/levels.cpp.
    ByLevel skills{100, 225, 350, 475, 600, 725, 850, 975, 1100};
    ByLevel ratings{};      ///< In Elo. All 0 in a game that has no rated opponent to measure against.
    int draw_percent = 30;  ///< Of games between good players, from a level position. From 1 to 99.
    /// A hand-written evaluation's score stands for the expected result sigmoid(score / classical_scale).
    int classical_scale = 300;
    /// Good players turn a lead into a win more surely than the quick games that a network learns from. To
    /// them a score is worth this many percent of itself.
    int lead_percent = 100;

    bool is_rated() const { return ratings[0] > 0; }
};

inline constexpr Calibration default_calibration;

}  // namespace nihilo
