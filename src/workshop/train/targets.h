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

/// What becomes of a stored position. One with several faults counts under the first.
enum class Use : std::uint8_t { held_out, unscored, decided, early, noisy, trained };
inline constexpr std::size_t use_count = static_cast<std::size_t>(Use::trained) + 1;

/// For a position of a game that is not held out. `decided` is a mate score or a presumed win.
inline Use use_of(const GameRecord& record, int ply, bool quiet, const TrainSettings& settings) {
    if (const Score score(record.scores[ply]); !is_evaluation(score)) {
        if (score != no_score) return Use::decided;
        if (settings.target != TargetKind::outcome) return Use::unscored;
    }
    if (ply < settings.first_ply && !record.lone) return Use::early;
    return quiet || !settings.skip_noisy ? Use::trained : Use::noisy;
}

/// Gives targets as the mover's chance to win.
class Targets {
public:
    static constexpr float none = -1;

    /// `score_scale` is that of the data, or 0 where it is the settings'.
    explicit Targets(const TrainSettings& settings, int score_scale = 0);

    /// Replaces `targets` with one for each ply, or `none` where the position is not trained on. For a
    /// blend it is the score's part alone, since the outcome's share changes as training goes on.
    void of_game(const GameRecord& record, std::span<const ReplayedPly> plies,
                 std::vector<float>& targets) const;

private:
    float chance(Score score) const;
    /// What came `later`, less the part that is blamed on the move and not on the position.
    float excused(float own, float later) const;

    const TrainSettings& settings_;
    int score_scale_;
    std::vector<float> common_chances_;  ///< By score, from the lowest common one.
};

/// Depends on the game's start and moves alone, so a game is on the same side in every file and every run.
bool is_held_out(const GameRecord& record, double validation_share);

}  // namespace nihilo
