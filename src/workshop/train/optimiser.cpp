#include "train/optimiser.h"

#include <cmath>

namespace nihilo {
namespace {

/// Threads own runs of this many rows in turn, which evens out their work and keeps it sequential.
constexpr int rows_per_turn = 16;

/// Far beyond where a unit saturates, and small enough for an int32 at any scale in use.
constexpr float bias_limit = 64;

constexpr double inputs_at_full_rate = 32;

using Gradients = std::vector<const float*>;

class Stepper {
public:
    Stepper(std::span<const Backprop> passes, int thread, const TrainSettings& settings, double rate)
        : passes_(passes),
          thread_(thread),
          threads_(static_cast<int>(passes.size())),
          settings_(settings),
          rate_(rate) {}

    /// Steps this thread's share of the rows from `first` up to `end`. `gradient_of(pass, row)` may be null.
    template <class GradientOf>
    void step_rows(Tensor& tensor, int first, int end, double share, float limit, GradientOf gradient_of) {
        for (first += thread_ * rows_per_turn; first < end; first += threads_ * rows_per_turn) {
            for (int row = first; row < std::min(first + rows_per_turn, end); ++row) {
                step_row(tensor, row, gather(row, gradient_of), share, decay(share), limit);
            }
        }
    }

    void step_features(Model& model) {
        const auto step_range = [&](int first, int end, double share) {
            step_rows(model.features, first, end, share, model.feature_limit(), feature_gradient);
        };
        int done = model.factorised() ? model.map.inputs() : 0;
        step_range(0, done, settings_.square_share);
        for (int plane = 0; plane < std::ssize(model.map.planes); ++plane) {
            step_range(done, model.plane_row(plane), 1);
            if (plane % threads_ == thread_) step_plane(model, plane);
            done = model.plane_row(plane) + static_cast<int>(model.map.squares.size());
        }
        step_range(done, model.features.rows, 1);
    }

private:
    static const float* feature_gradient(const Backprop& pass, int row) { return pass.feature_gradient(row); }

    /// What weight decay leaves of a weight.
    float decay(double share) const { return static_cast<float>(1 - rate_ * share * settings_.weight_decay); }

    template <class GradientOf>
    const Gradients& gather(int row, GradientOf gradient_of) {
        gradients_.clear();
        for (const Backprop& pass : passes_) {
            if (const float* gradient = gradient_of(pass, row)) gradients_.push_back(gradient);
        }
        return gradients_;
    }

    /// The plane's own rows, and then the steps that they have in common.
    void step_plane(Model& model, int plane) {
        const std::vector<FeatureMap::Square>& squares = model.map.squares;
        const float limit = model.feature_limit();
        const auto groups_of = [&](int square) {
            return std::array{0, 1 + squares[square].file, 1 + model.board_lines + squares[square].rank};
        };
        groups_.resize(model.common_rows_per_plane());
        for (Gradients& members : groups_) members.clear();
        for (int square = 0; square < std::ssize(squares); ++square) {
            const int row = model.plane_row(plane) + square;
            const Gradients& own = gather(row, feature_gradient);
            step_row(model.features, row, own, settings_.square_share, decay(settings_.square_share), limit);
            for (const int group : groups_of(square)) {
                for (const float* gradient : own) groups_[group].push_back(gradient);
            }
        }
        if (settings_.line_share == 0 && settings_.piece_share == 0) return;

        Tensor& steps = model.common_steps;
        const int first = plane * model.common_rows_per_plane();
        for (int group = 0; group < model.common_rows_per_plane(); ++group) {
            if (groups_[group].empty()) std::fill_n(steps.row(first + group), steps.columns, 0.0F);
            step_row(steps, first + group, groups_[group],
                     group == 0 ? settings_.piece_share : settings_.line_share, 0, limit);
        }
        for (int square = 0; square < std::ssize(squares); ++square) {
            const auto [piece, file, rank] = groups_of(square);
            loops_.add_steps(model.features.row(model.plane_row(plane) + square), steps.row(first + piece),
                             steps.row(first + file), steps.row(first + rank), limit, steps.columns);
        }
    }

    void step_row(Tensor& tensor, int row, const Gradients& gradients, double share, float kept,
                  float limit) const {
        if (gradients.empty()) return;
        constexpr float negligible = 1e-12F;
        AdamStep step{static_cast<float>(settings_.beta1), static_cast<float>(settings_.beta2), 0, kept,
                      limit};
        Tensor::Age& age = tensor.ages[row];
        age = {std::max(age.mean * step.beta1, negligible), std::max(age.variance * step.beta2, negligible)};
        step.rate = static_cast<float>(rate_ * share) * std::sqrt(1 - age.variance) / (1 - age.mean);
        const std::size_t start = tensor.start(row);
        loops_.adam(step, gradients.data(), static_cast<int>(gradients.size()), &tensor.weights[start],
                    &tensor.means[start], &tensor.variances[start], tensor.columns);
    }

    const VectorLoops& loops_ = vector_loops();
    std::span<const Backprop> passes_;
    int thread_;
    int threads_;
    const TrainSettings& settings_;
    double rate_;
    Gradients gradients_;
    std::vector<Gradients> groups_;
};

}  // namespace

void start_boldly(Model& model) {
    const auto make_old = [](Tensor& tensor) { tensor.ages.assign(tensor.rows, {0, 0}); };
    if (!model.head->bears_bold_start()) return;
    make_old(model.features);
    for (Layer& layer : model.layers) {
        make_old(layer.weights);
        make_old(layer.biases);
    }
}

void step_weights(Model& model, std::span<const Backprop> passes, int thread, const TrainSettings& settings,
                  double rate) {
    Stepper stepper(passes, thread, settings, rate);
    stepper.step_features(model);
    for (std::size_t number = 0; number < model.layers.size(); ++number) {
        Layer& layer = model.layers[number];
        // A hidden unit's inputs are all positive, so its weights step the same way and their steps add up.
        const double share = layer.outputs > 1 ? std::min(1.0, inputs_at_full_rate / layer.inputs()) : 1;
        stepper.step_rows(layer.weights, 0, layer.weights.rows, share, model.weight_limit(number),
                          [&](const Backprop& pass, int row) {
                              return &pass.layer_gradient(number).weights[layer.weights.start(row)];
                          });
        stepper.step_rows(layer.biases, 0, layer.biases.rows, 1, bias_limit,
                          [&](const Backprop& pass, int row) {
                              return &pass.layer_gradient(number).biases[layer.biases.start(row)];
                          });
    }
}

}  // namespace nihilo
