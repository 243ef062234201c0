// Other programs' scores, brought into the bands of a Score however large they are.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/score.h"

namespace nihilo {

/// From hundredths of a pawn or a man.
inline Score outside_evaluation(double amount) {
    return Score(static_cast<int>(
        std::lround(std::clamp<double>(amount, -max_evaluation.value, max_evaluation.value))));
}

/// The mover wins after that many plies, or loses if the number is not positive.
inline Score outside_mate_in_plies(double plies) {
    const Ply distance(
        static_cast<int>(std::min<double>(std::abs(plies), plies_to_mate(slowest_mate).value)));
    return plies > 0 ? win_in(distance) : loss_in(distance);
}

/// The same, counted in the winner's moves.
inline Score outside_mate_in_moves(double moves) {
    return outside_mate_in_plies(moves > 0 ? 2 * moves - 1 : 2 * moves);
}

}  // namespace nihilo
