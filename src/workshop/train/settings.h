// Every knob of training, and the schedules that follow from them.
#pragma once

#include <cstdint>

#include "data/game_record.h"

namespace nihilo {

/// What a position should score: the game's result, the search's score, a mix of the two, or TD(lambda).
enum class TargetKind { outcome, score, blend, td };
enum class RateSchedule { constant, linear, cosine };
/// Between the target and the sigmoid of the network's output.
enum class Loss { squared, cross_entropy };

struct TrainSettings {
    int batch = 2048;
    double rate = 0.002;
    double final_rate_share = 0.05;  ///< Where a falling schedule ends, as a share of `rate`.
    RateSchedule schedule = RateSchedule::cosine;
    // What each weight's step is made of, as shares of the rate. The defaults are plain AdamW.
    double square_share = 1;  ///< Its own step.
    double line_share = 0;    ///< One common to that piece on the whole file, and one on the whole rank.
    double piece_share = 0;   ///< One common to that piece on every square.
    double weight_decay = 0.01;
    double beta1 = 0.9;
    double beta2 = 0.999;
    Loss loss = Loss::squared;

    TargetKind target = TargetKind::td;
    double lambda = 0.8;
    double slip = 0.05;            ///< A fall in the mover's chance beyond this is put down to a bad move,
    double slip_weight = 1;        ///< and TD(lambda) passes back only this share of the excess.
    double outcome_weight = 0.25;  ///< A blend moves linearly from this to `final_outcome_weight`.
    double final_outcome_weight = 0.25;
    int score_scale = 300;  ///< The score of one logit, in the data and in the trained network.
    int first_ply = 0;      ///< Earlier positions of a game's record are not trained on.
    bool skip_noisy = true;

    double validation_share = 0.02;     ///< Of the games.
    std::uint64_t memory = 2ULL << 30;  ///< Bytes, for replayed positions.
    int threads = 1;
};

struct WeightedData {
    const DataFile* file = nullptr;
    double weight = 1;  ///< Multiplies the chance that each of its positions is drawn.
};

/// The part of the schedules, from 0 to 1, that one call covers. So epochs and resumed runs continue them.
struct Stretch {
    double from = 0;
    double to = 1;
};

/// Throws an InputError that names the first setting out of range.
void check_settings(const TrainSettings& settings);

/// The learning rate at a point of the schedule, from 0 to 1.
double rate_at(const TrainSettings& settings, double point);

/// The share of the outcome in a blend at a point of the schedule, and 0 for the other targets.
double outcome_weight_at(const TrainSettings& settings, double point);

}  // namespace nihilo
