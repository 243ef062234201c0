// Scores and plies as distinct integer types, and the bands that a score can fall in.
#pragma once

#include <cstdint>

namespace nihilo {

/// An integer that adds to its own kind only.
template <class Unit>
struct Quantity {
    std::int32_t value = 0;

    constexpr Quantity() = default;
    constexpr explicit Quantity(std::int32_t amount) : value(amount) {}

    friend constexpr Quantity operator+(Quantity a, Quantity b) { return Quantity(a.value + b.value); }
    friend constexpr Quantity operator-(Quantity a, Quantity b) { return Quantity(a.value - b.value); }
    friend constexpr Quantity operator-(Quantity a) { return Quantity(-a.value); }
    friend constexpr Quantity operator*(Quantity a, int factor) { return Quantity(a.value * factor); }
    friend constexpr Quantity operator/(Quantity a, int divisor) { return Quantity(a.value / divisor); }
    constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
    constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
    friend constexpr bool operator==(Quantity a, Quantity b) { return a.value == b.value; }
    friend constexpr bool operator<(Quantity a, Quantity b) { return a.value < b.value; }
    friend constexpr bool operator>(Quantity a, Quantity b) { return a.value > b.value; }
    friend constexpr bool operator<=(Quantity a, Quantity b) { return a.value <= b.value; }
    friend constexpr bool operator>=(Quantity a, Quantity b) { return a.value >= b.value; }
};

/// For the side to move, unless said otherwise. A hand-written evaluation gives about 100 for a pawn or a
/// man. A network's score stands for the chance sigmoid(score / score_scale), whatever material that takes.
using Score = Quantity<struct ScoreUnit>;
/// One player's move. In the search, the distance from the root.
using Ply = Quantity<struct PlyUnit>;

inline constexpr Ply max_ply{128};

inline constexpr Score draw_score{0};
/// Static evaluations are clamped to this.
inline constexpr Score max_evaluation{20000};
/// A rule of thumb says that the mover wins. It is neither proof nor evaluation, so never a training label.
inline constexpr Score presumed_win{25000};
inline constexpr Score mate_score{32000};
inline constexpr Score slowest_mate{mate_score.value - 2 * max_ply.value};
inline constexpr Score infinite_score{32001};
inline constexpr Score no_score{-32768};

constexpr Score magnitude(Score score) {
    return score < draw_score ? -score : score;
}
/// Cut to the range of evaluations.
constexpr Score bounded(Score score) {
    return score < -max_evaluation ? -max_evaluation : score > max_evaluation ? max_evaluation : score;
}
constexpr Score win_in(Ply ply) {
    return mate_score - Score(ply.value);
}
constexpr Score loss_in(Ply ply) {
    return -win_in(ply);
}
constexpr bool is_mate(Score score) {
    return score != no_score && magnitude(score) >= slowest_mate;
}
/// False for mates, presumed wins and `no_score`.
constexpr bool is_evaluation(Score score) {
    return magnitude(score) <= max_evaluation;
}
/// For a mate score: how far off the end is, whoever wins.
constexpr Ply plies_to_mate(Score score) {
    return Ply((mate_score - magnitude(score)).value);
}

}  // namespace nihilo
