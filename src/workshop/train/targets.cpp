#include "train/targets.h"

#include "train/digest.h"

namespace nihilo {
namespace {

constexpr int largest_common_score = 2048;

float chance_of_evaluation(int score, int score_scale) {
    return sigmoid(static_cast<float>(score) / static_cast<float>(score_scale));
}

}  // namespace

Targets::Targets(const TrainSettings& settings, int score_scale)
    : settings_(settings), score_scale_(score_scale == 0 ? settings.score_scale : score_scale) {
    for (int score = -largest_common_score; score <= largest_common_score; ++score) {
        common_chances_.push_back(chance_of_evaluation(score, score_scale_));
    }
}

float Targets::chance(Score score) const {
    const std::size_t place = score.value + largest_common_score;
    if (place < common_chances_.size()) return common_chances_[place];
    if (is_evaluation(score)) return chance_of_evaluation(score.value, score_scale_);
    if (is_mate(score)) return score > draw_score ? 1 : 0;
    return none;
}

float Targets::excused(float own, float later) const {
    const float floor = own - static_cast<float>(settings_.slip);
    if (settings_.target != TargetKind::td || later >= floor) return later;
    return std::lerp(floor, later, static_cast<float>(settings_.slip_weight));
}

void Targets::of_game(const GameRecord& record, std::span<const ReplayedPly> plies,
                      std::vector<float>& targets) const {
    // Every kind is TD(lambda): 1 keeps the outcome all the way back, and 0 keeps each score.
    const bool by_outcome = settings_.target == TargetKind::outcome;
    const auto lambda = static_cast<float>(by_outcome                           ? 1
                                           : settings_.target == TargetKind::td ? settings_.lambda
                                                                                : 0);
    targets.resize(plies.size());

    Side side = Side::first;
    float value = static_cast<float>(half_points(record.outcome, side)) / 2;
    for (int ply = static_cast<int>(plies.size()) - 1; ply >= 0; --ply) {
        if (plies[ply].snapshot.mover != side) value = 1 - value;
        side = plies[ply].snapshot.mover;
        const Score score(record.scores[ply]);
        if (const float own = chance(score); own != none)
            value = (1 - lambda) * own + lambda * excused(own, value);
        targets[ply] = use_of(record, ply, plies[ply].quiet, settings_) == Use::trained ? value : none;
    }
}

bool is_held_out(const GameRecord& record, double validation_share) {
    Digest digest;
    digest.add_all(record.start);
    digest.add_all(record.moves);
    return static_cast<double>(digest.value() >> 32) < validation_share * 0x1p32;
}

}  // namespace nihilo
