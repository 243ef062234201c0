#include "train/trainer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "system/errors.h"
#include "system/machine.h"
#include "system/parallel.h"
#include "train/barrier.h"
#include "train/checkpoint.h"
#include "train/growth.h"
#include "train/optimiser.h"
#include "train/quantise.h"
#include "train/smoothing.h"

namespace nihilo {
namespace {

std::span<const Sample> batch_at(std::span<const Sample> samples, std::size_t first, std::size_t batch) {
    return samples.subspan(first, std::min(batch, samples.size() - first));
}

[[noreturn]] void report_divergence(std::string_view what, std::uint64_t done,
                                    const TrainSettings& settings) {
    throw Diverged(fmt::format(
        "training diverged: {} is not a finite number after {} positions at a rate of {}; try a lower "
        "train.rate",
        what, done, settings.rate));
}

bool is_finite(const Tensor& tensor) {
    int faults = 0;  // Counted without a branch, so that the loop is vectorised.
    // Clipping turns a NaN step into a weight at its limit, but Adam's mean keeps the NaN.
    for (std::size_t i = 0; i < tensor.weights.size(); ++i) {
        faults |= static_cast<int>(!std::isfinite(tensor.weights[i] + tensor.means[i]));
    }
    return faults == 0;
}

bool is_finite(const Model& model) {
    return is_finite(model.features) && std::ranges::all_of(model.layers, [](const Layer& layer) {
               return is_finite(layer.weights) && is_finite(layer.biases);
           });
}

/// What stays the same through one call of `fit`.
struct Fitting {
    Model& model;
    std::span<Backprop> passes;  ///< By thread.
    const TrainSettings& settings;
    Stretch stretch;
    std::uint64_t total;
    const Trainer::Progress& progress;
    StopToken stop;

    void train_on(std::span<const Sample> samples, FitPlace& place) const {
        const int threads = static_cast<int>(passes.size());
        Barrier barrier(threads, core_count());
        std::vector<double> losses(threads);
        const std::uint64_t before = place.samples;
        const auto take_part = [&](int thread) {
            Optimiser optimiser(model, passes, thread, settings);
            Smoother smoother(model, thread, threads);
            for (std::size_t first = 0; first < samples.size(); first += settings.batch) {
                if (thread == 0) stop.check();
                const std::span batch = batch_at(samples, first, settings.batch);
                const double point =
                    std::lerp(stretch.from, stretch.to,
                              static_cast<double>(before + first) / static_cast<double>(total));
                losses[thread] =
                    passes[thread].differentiate(share_of(batch, thread, threads), objective_at(point));
                if (!barrier.wait()) return;
                const double loss = thread == 0 ? std::accumulate(losses.begin(), losses.end(), 0.0) : 0;
                if (!std::isfinite(loss)) report_divergence("the loss", before + first, settings);
                const double rate = rate_at(settings, point);
                optimiser.step(rate);
                if (!barrier.wait()) return;
                if (smooths_after(before + first)) {
                    smoother.smooth(steps_per_smoothing * rate * settings.smoothing);
                    if (!barrier.wait()) return;
                }
                if (thread != 0) continue;
                // Until this thread next reaches the barrier, the others only read the model.
                place = {place.samples + batch.size(), place.total_loss + loss};
                if (progress) progress(place.samples);
            }
        };
        run_threads(threads, [&](int thread) {
            try {
                take_part(thread);
            } catch (...) {
                barrier.abandon();
                throw;
            }
        });
    }

    /// Of the batch that begins with this sample.
    bool smooths_after(std::uint64_t sample) const {
        return settings.smoothing > 0 && (sample / settings.batch + 1) % steps_per_smoothing == 0;
    }

    Objective objective_at(double point) const {
        // A partial batch counts for less, so that a few positions cannot throw the weights about.
        const float scale = 1 / static_cast<float>(std::clamp<std::uint64_t>(total, 1, settings.batch));
        return {settings.loss, static_cast<float>(outcome_weight_at(settings, point)), scale};
    }
};

}  // namespace

/// Only the model matters to results. The rest is memory that short calls should not allocate each time.
struct Trainer::State {
    Model model;
    SamplePool::Storage storage;
    std::vector<Backprop> passes;  ///< By thread.
    int batch = 0;                 ///< That `passes` has room for.

    void prepare(std::span<const WeightedData> data, const TrainSettings& settings) {
        check_settings(settings);
        for (const WeightedData& item : data) {
            if (suits(item.file->rules().info().label(), *model.rules)) continue;
            throw InputError(fmt::format("{}: the data is for {}, and the network for {}",
                                         item.file->path().string(), item.file->rules().info().name,
                                         model.rules->info().name));
        }
        const int threads = batch_threads(settings, settings.cores);
        if (batch == settings.batch && std::ssize(passes) == threads) return;
        passes.clear();
        batch = settings.batch;
        for (int thread = 0; thread < threads; ++thread) passes.emplace_back(model, batch / threads + 1);
    }
};

Trainer::Trainer(Model model) : state_(std::make_unique<State>(State{.model = std::move(model)})) {}
Trainer::Trainer(const Rules& rules, const Architecture& architecture, Random random)
    : Trainer(random_model(rules, architecture, random)) {
    start_boldly(state_->model);
}
Trainer::Trainer(const Rules& rules, const Network& network) : Trainer(dequantise(rules, network)) {}
Trainer::Trainer(Trainer&& other) noexcept = default;
Trainer& Trainer::operator=(Trainer&& other) noexcept = default;
Trainer::~Trainer() = default;

Bytes Trainer::save(ByteSpan header) const {
    return save_checkpoint(state_->model, header);
}

Trainer Trainer::restore(const Rules& rules, ByteSpan bytes) {
    return Trainer(load_checkpoint(rules, bytes));
}

FitReport Trainer::fit(std::span<const WeightedData> data, std::uint64_t samples,
                       const TrainSettings& settings, Stretch stretch, Random random,
                       const Progress& progress, StopToken stop) {
    FitPlace start;
    return fit_from(start, data, samples, settings, stretch, random, progress, stop);
}

FitReport Trainer::fit_from(FitPlace& place, std::span<const WeightedData> data, std::uint64_t samples,
                            const TrainSettings& settings, Stretch stretch, Random random,
                            const Progress& progress, StopToken stop) {
    const Stopwatch stopwatch;
    const std::uint64_t begun_at = place.samples;
    Model& model = state_->model;
    state_->prepare(data, settings);
    SamplePool pool(data, settings,
                    {Split::training, samples, random, model.map.max_listed(), stop, model.map.set.attacks},
                    state_->storage);
    model.quantisation.score_scale = settings.score_scale;
    const Fitting fitting{model, state_->passes, settings, stretch, samples, progress, stop};

    // The pool's draws depend on all before them, so a resumed call draws again what it has trained on.
    for (std::uint64_t drawn = 0; place.samples < samples;) {
        stop.check();
        const std::span<const Sample> poolful = pool.next();
        drawn += poolful.size();
        if (drawn > place.samples) fitting.train_on(poolful.last(drawn - place.samples), place);
    }
    pool.next();  // Frees the blocks that there is no room to keep.
    // The passes round weights to integers, which can hide a NaN from the loss.
    if (!is_finite(model)) report_divergence("a weight", place.samples, settings);
    return {place.samples - begun_at, stopwatch.seconds(),
            samples == 0 ? 0 : place.total_loss / static_cast<double>(samples)};
}

double Trainer::validation_loss(std::span<const WeightedData> data, const TrainSettings& settings,
                                std::uint64_t max_positions, StopToken stop) {
    state_->prepare(data, settings);
    SamplePool::Storage storage;
    const FeatureMap& map = state_->model.map;
    SamplePool pool(data, settings,
                    {Split::validation, max_positions, Random(0), map.max_listed(), stop, map.set.attacks},
                    storage);
    const Objective objective{settings.loss, static_cast<float>(outcome_weight_at(settings, 1))};

    std::uint64_t done = 0;
    const int threads = batch_threads(settings, settings.cores);
    std::vector<double> losses(threads);
    for (auto poolful = pool.next(); !poolful.empty(); done += poolful.size(), poolful = pool.next()) {
        run_threads(threads, [&](int thread) {
            for (std::size_t first = 0; first < poolful.size(); first += settings.batch) {
                stop.check();
                const std::span batch = batch_at(poolful, first, settings.batch);
                losses[thread] += state_->passes[thread].measure(share_of(batch, thread, threads), objective);
            }
        });
    }
    const double loss = std::accumulate(losses.begin(), losses.end(), 0.0);
    return done == 0 ? std::numeric_limits<double>::quiet_NaN() : loss / static_cast<double>(done);
}

const Architecture& Trainer::architecture() const {
    return state_->model.architecture;
}

Network Trainer::network() const {
    return quantise(state_->model);
}

void Trainer::grow(const Architecture& architecture, Random random) {
    *this = Trainer(grown_model(state_->model, architecture, random));
}

}  // namespace nihilo
