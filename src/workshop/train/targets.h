// What the positions of a game should score, and which games are kept for validation.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "train/settings.h"

namespace nihilo {

inline float sigmoid(float logit) {
    return 1 / (1 + std::exp(-logit));
}

/// Gives targets as the mover's chance to win.
class Targets {
public:
    static constexpr float none = -1;

    explicit Targets(const TrainSettings& settings);

    /// Replaces `targets` with one for each ply, or `none` where the position is not trained on. For a
    /// blend it is the score's part alone, since the outcome's share changes as training goes on.
    void of_game(const GameRecord& record, std::span<const ReplayedPly> plies,
                 std::vector<float>& targets) const;

private:
    float chance(Score score) const;
    /// What came `later`, less the part that is blamed on the move and not on the position.
    float excused(float own, float later) const;

    const TrainSettings& settings_;
    std::vector<float> common_chances_;  ///< By score, from the lowest common one.
};

/// Depends on the game's start and moves alone, so a game is on the same side in every file and every run.
bool is_held_out(const GameRecord& record, double validation_share);

}  // namespace nihilo
