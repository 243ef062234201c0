#include "train/optimiser.h"

#include <cmath>

namespace nihilo {
namespace {

/// Threads own runs of this many rows in turn, which evens out their work and keeps it sequential.
constexpr int rows_per_turn = 16;

/// Far beyond where a unit saturates, and small enough for an int32 at any scale in use.
constexpr float bias_limit = 64;

class Stepper {
public:
    Stepper(std::span<const Backprop> passes, int thread, const TrainSettings& settings, double rate)
        : passes_(passes),
          thread_(thread),
          rate_(static_cast<float>(rate)),
          step_{.beta1 = static_cast<float>(settings.beta1),
                .beta2 = static_cast<float>(settings.beta2),
                .kept = static_cast<float>(1 - rate * settings.weight_decay)},
          gradients_(passes.size()) {}

    /// `gradient_of(pass, row)` may be null.
    template <class GradientOf>
    void step(Tensor& tensor, float limit, GradientOf gradient_of) {
        step_.limit = limit;
        const int threads = static_cast<int>(passes_.size());
        for (int first = thread_ * rows_per_turn; first < tensor.rows; first += threads * rows_per_turn) {
            for (int row = first; row < std::min(first + rows_per_turn, tensor.rows); ++row) {
                int parts = 0;
                for (const Backprop& pass : passes_) {
                    if (const float* gradient = gradient_of(pass, row)) gradients_[parts++] = gradient;
                }
                if (parts > 0) step_row(tensor, row, parts);
            }
        }
    }

private:
    void step_row(Tensor& tensor, int row, int parts) {
        constexpr float negligible = 1e-12F;
        Tensor::Age& age = tensor.ages[row];
        age = {std::max(age.mean * step_.beta1, negligible),
               std::max(age.variance * step_.beta2, negligible)};
        step_.rate = rate_ * std::sqrt(1 - age.variance) / (1 - age.mean);
        const std::size_t start = tensor.start(row);
        loops_.adam(step_, gradients_.data(), parts, &tensor.weights[start], &tensor.means[start],
                    &tensor.variances[start], tensor.columns);
    }

    const VectorLoops& loops_ = vector_loops();
    std::span<const Backprop> passes_;
    int thread_;
    float rate_;
    AdamStep step_;
    std::vector<const float*> gradients_;
};

}  // namespace

void start_boldly(Model& model) {
    const auto make_old = [](Tensor& tensor) { tensor.ages.assign(tensor.rows, {0, 0}); };
    make_old(model.features);
    for (Layer& layer : model.layers) {
        make_old(layer.weights);
        make_old(layer.biases);
    }
}

void step_weights(Model& model, std::span<const Backprop> passes, int thread, const TrainSettings& settings,
                  double rate) {
    Stepper stepper(passes, thread, settings, rate);
    stepper.step(model.features, model.feature_limit(),
                 [](const Backprop& pass, int row) { return pass.feature_gradient(row); });
    for (std::size_t number = 0; number < model.layers.size(); ++number) {
        Layer& layer = model.layers[number];
        stepper.step(layer.weights, model.weight_limit(number), [&](const Backprop& pass, int row) {
            return &pass.layer_gradient(number).weights[layer.weights.start(row)];
        });
        stepper.step(layer.biases, bias_limit, [&](const Backprop& pass, int row) {
            return &pass.layer_gradient(number).biases[layer.biases.start(row)];
        });
    }
}

}  // namespace nihilo
