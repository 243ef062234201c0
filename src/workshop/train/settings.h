// The settings of training, and the schedules that follow from them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "data/game_record.h"
#include "system/knob.h"

namespace nihilo {

/// What a position should score: the game's result, the search's score, a mix of the two, or TD(lambda).
enum class TargetKind { outcome, score, blend, td };
enum class RateSchedule { constant, linear, cosine };
/// Between the target and the sigmoid of the network's output.
enum class Loss { squared, cross_entropy };

/// Its fields, with their defaults and meanings, are the rows of train/knobs.inc.
struct TrainSettings {
#define KNOB(section, Type, name, initial, ...) Type name = initial;
#include "train/knobs.inc"
#undef KNOB
    int cores = 1;  ///< What the caller has to give. All of them replay games.
};

struct WeightedData {
    const DataFile* file = nullptr;
    double weight = 1;    ///< Multiplies the chance that each of its positions is drawn.
    int score_scale = 0;  ///< The score of one logit in this file, or 0 where it is the settings'.
};

/// The part of the schedules, from 0 to 1, that one call covers. So epochs and resumed runs continue them.
struct Stretch {
    double from = 0;
    double to = 1;
};

std::vector<KnobRow> knob_rows(TrainSettings& settings);

/// Every knob that the trained weights depend on, as text that is the same only for the same values.
std::string describe(TrainSettings settings);

/// A hash of the knobs that decide which positions of a game are trained on, and their targets.
std::uint64_t samples_digest(TrainSettings settings);

/// Throws an InputError that names the first setting out of range.
void check_settings(TrainSettings settings);

/// The threads that share each batch, where so many cores are on offer.
int batch_threads(const TrainSettings& settings, int cores);

/// The learning rate at a point of the schedule, from 0 to 1.
double rate_at(const TrainSettings& settings, double point);

/// The share of the outcome in a blend at a point of the schedule, and 0 for the other targets.
double outcome_weight_at(const TrainSettings& settings, double point);

}  // namespace nihilo
