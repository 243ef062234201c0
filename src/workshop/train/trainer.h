// Trains a network of any architecture on games. docs/training.md describes the method.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>

#include "train/pool.h"
#include "train/settings.h"

namespace nihilo {

struct Model;

struct FitReport {
    std::uint64_t samples = 0;  ///< Trained on in this call.
    double seconds = 0;
    double loss = 0;  ///< The mean over the samples, each as it was before its own batch's step.
};

/// How far a call of `Trainer::fit` has come.
struct FitPlace {
    std::uint64_t samples = 0;
    double total_loss = 0;
};

/// The loss or a weight is no longer a finite number. The trainer that threw it is of no further use.
class Diverged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Faults in data, settings and saved state are InputErrors.
class Trainer {
public:
    using Progress = std::function<void(std::uint64_t done)>;

    Trainer(const Rules& rules, const Architecture& architecture, Random random);
    /// From a network's weights, with a fresh optimiser.
    Trainer(const Rules& rules, const Network& network);
    Trainer(Trainer&& other) noexcept;
    Trainer& operator=(Trainer&& other) noexcept;
    ~Trainer();

    /// The float weights and the optimiser's state. A restored trainer goes on bit for bit as this one would.
    /// They follow `header`, which spares a caller the copying of so many bytes.
    Bytes save(ByteSpan header = {}) const;
    static Trainer restore(const Rules& rules, ByteSpan bytes);

    /// Trains on so many positions, passing over the data as often as that takes. The result depends only on
    /// the arguments and the saved state. `progress` is called on this thread after each batch. After
    /// Interrupted the weights are those of the last whole batch. It may also throw Diverged.
    FitReport fit(std::span<const WeightedData> data, std::uint64_t samples, const TrainSettings& settings,
                  Stretch stretch, Random random, const Progress& progress = {}, StopToken stop = {});
    /// The same, from the place that an earlier call with these arguments had reached when this trainer was
    /// saved. `place` moves on after each batch, and `progress` may save the trainer.
    FitReport fit_from(FitPlace& place, std::span<const WeightedData> data, std::uint64_t samples,
                       const TrainSettings& settings, Stretch stretch, Random random,
                       const Progress& progress, StopToken stop);

    /// The mean loss on held-out games, the same ones each time, with a blend's final weight. NaN if the
    /// data has no such game.
    double validation_loss(std::span<const WeightedData> data, const TrainSettings& settings,
                           std::uint64_t max_positions, StopToken stop = {});

    const Architecture& architecture() const;
    /// Quantised. Its lineage is for the caller to fill in.
    Network network() const;

    /// Changes to a richer architecture with the same scores, or throws and changes nothing.
    void grow(const Architecture& architecture, Random random);

private:
    struct State;
    explicit Trainer(Model model);

    std::unique_ptr<State> state_;
};

}  // namespace nihilo
