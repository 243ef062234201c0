#include "train/settings.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "system/errors.h"

namespace nihilo {

void check_settings(const TrainSettings& settings) {
    const auto within = [](std::string_view name, double value, double low, double high) {
        if (value >= low && value <= high) return;
        throw InputError(
            fmt::format("the training setting {} is {}, and must be from {} to {}", name, value, low, high));
    };
    within("batch", settings.batch, 1, 1 << 24);
    within("rate", settings.rate, 0, 1);
    within("final_rate_share", settings.final_rate_share, 0, 1);
    within("square_share", settings.square_share, 0, 10);
    within("line_share", settings.line_share, 0, 10);
    within("piece_share", settings.piece_share, 0, 10);
    within("weight_decay", settings.weight_decay, 0, 1);
    within("beta1", settings.beta1, 0, 0.99999);
    within("beta2", settings.beta2, 0, 0.99999);
    within("lambda", settings.lambda, 0, 1);
    within("slip", settings.slip, 0, 1);
    within("slip_weight", settings.slip_weight, 0, 1);
    within("outcome_weight", settings.outcome_weight, 0, 1);
    within("final_outcome_weight", settings.final_outcome_weight, 0, 1);
    within("score_scale", settings.score_scale, 1, 32767);
    within("first_ply", settings.first_ply, 0, max_game_plies);
    within("validation_share", settings.validation_share, 0, 1);
    within("threads", settings.threads, 1, 1024);
}

double rate_at(const TrainSettings& settings, double point) {
    double fall = 0;
    if (settings.schedule == RateSchedule::linear) fall = point;
    if (settings.schedule == RateSchedule::cosine) fall = (1 - std::cos(std::numbers::pi * point)) / 2;
    return settings.rate * std::lerp(1.0, settings.final_rate_share, fall);
}

double outcome_weight_at(const TrainSettings& settings, double point) {
    if (settings.target != TargetKind::blend) return 0;
    return std::lerp(settings.outcome_weight, settings.final_outcome_weight, point);
}

}  // namespace nihilo
