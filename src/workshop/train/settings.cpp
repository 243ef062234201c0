#include "train/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "system/errors.h"
#include "train/digest.h"

namespace nihilo {
namespace {

/// Checkpoints store `describe`'s text, so the part that the first release wrote may never change.
std::string describe_first_knobs(const TrainSettings& s) {
    const std::string text = fmt::format(
        "{} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}", s.batch, s.rate, s.final_rate_share,
        static_cast<int>(s.schedule), s.weight_decay, s.beta1, s.beta2, static_cast<int>(s.loss),
        static_cast<int>(s.target), s.lambda, s.outcome_weight, s.final_outcome_weight, s.score_scale,
        s.first_ply, s.skip_noisy, s.validation_share, s.memory, s.square_share, s.line_share, s.piece_share);
    return s.slip_weight == 1 ? text : fmt::format("{} {} {}", text, s.slip, s.slip_weight);
}

/// Whether `describe_first_knobs` covers it.
bool is_first_knob(std::string_view key) {
    constexpr std::string_view names =
        " batch rate final_rate_share schedule weight_decay beta1 beta2 loss target lambda outcome_weight"
        " final_outcome_weight score_scale first_ply skip_noisy validation_share memory square_share"
        " line_share piece_share slip slip_weight ";
    return names.find(fmt::format(" {} ", key.substr(key.find('.') + 1))) != std::string_view::npos;
}

}  // namespace

std::vector<KnobRow> knob_rows(TrainSettings& settings) {
    return {
#define KNOB(section, Type, name, initial, values, affects, ...) \
    knob_row(#section "." #name, settings.name, knob::values, Affects::affects, __VA_ARGS__),
#include "train/knobs.inc"
#undef KNOB
    };
}

std::string describe(TrainSettings settings) {
    TrainSettings defaults;
    const std::vector<KnobRow> rows = knob_rows(settings);
    const std::vector<KnobRow> default_rows = knob_rows(defaults);
    std::string text = describe_first_knobs(settings);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const KnobRow& row = rows[i];
        // A newer knob is left out while it does nothing, so that older checkpoints still match.
        const bool idle = row.get() == row.in_older_runs.value_or(default_rows[i].get());
        if (row.affects != Affects::nothing && !idle && !is_first_knob(row.key))
            text += fmt::format(" {}={}", row.key, to_toml(row.get()));
    }
    return text;
}

std::uint64_t samples_digest(TrainSettings settings) {
    Digest digest;
    for (const KnobRow& row : knob_rows(settings)) {
        if (row.affects == Affects::samples) digest.add_all(to_toml(row.get()));
    }
    return digest.value();
}

void check_settings(TrainSettings settings) {
    for (const KnobRow& row : knob_rows(settings)) {
        try {
            row.set(row.get());
        } catch (const InputError&) {
            throw InputError(fmt::format("the training setting {} is {}, and must be {}",
                                         row.key.substr(row.key.find('.') + 1), to_toml(row.get()),
                                         row.range));
        }
    }
    if (settings.cores < 1 || settings.cores > 1024)
        throw InputError(fmt::format("training takes 1 to 1024 threads, not {}", settings.cores));
}

int batch_threads(const TrainSettings& settings, int cores) {
    // Each thread has its own copy and gradient of every row that it touches, however few its positions.
    constexpr int positions_worth_a_thread = 256;
    if (settings.threads > 0) return settings.threads;
    return std::clamp(settings.batch / positions_worth_a_thread, 1, cores);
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
