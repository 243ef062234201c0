#include "train/optimiser.h"

#include <algorithm>
#include <cmath>

namespace nihilo {
namespace {

/// Threads own runs of this many rows in turn, which evens out their work and keeps it sequential.
constexpr int rows_per_turn = 16;

/// Far beyond where a unit saturates, and small enough for an int32 at any scale in use.
constexpr float bias_limit = 64;

constexpr auto feature_gradient = [](const Backprop& pass, int row) { return pass.feature_gradient(row); };

std::vector<Tensor::Age> ages_of(const Tensor& tensor, int first_row, std::ptrdiff_t rows) {
    return {tensor.ages.begin() + first_row, tensor.ages.begin() + first_row + rows};
}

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

Optimiser::Optimiser(Model& model, std::span<const Backprop> passes, int thread,
                     const TrainSettings& settings)
    : model_(model), passes_(passes), thread_(thread), settings_(settings) {
    // With the planes side by side, each thread has an equal stretch of their columns, in whole vectors.
    const int width = model.features.columns;
    const auto vectors = std::ssize(model.map.planes) * width / row_step;
    const auto start_of = [&](int owner) {
        return static_cast<int>(vectors * owner / std::ssize(passes)) * row_step;
    };
    for (int from = start_of(thread), end = start_of(thread + 1); from < end;) {
        const int plane = from / width;
        const Columns columns{from % width, std::min(end, (plane + 1) * width) - from};
        PlanePart& part = parts_.emplace_back(PlanePart{plane, columns});
        from += columns.count;
        if (columns.first == 0) continue;
        const int common_rows = model.common_rows_per_plane();
        part.square_ages = ages_of(model.features, model.plane_row(plane), std::ssize(model.map.squares));
        part.common_ages = ages_of(model.common_steps, plane * common_rows, common_rows);
    }
}

/// `gradient_of(pass, row)` may be null.
template <class GradientOf>
const Optimiser::Gradients& Optimiser::gather(int row, int first_column, GradientOf gradient_of) {
    gradients_.clear();
    for (const Backprop& pass : passes_) {
        if (const float* gradient = gradient_of(pass, row)) gradients_.push_back(gradient + first_column);
    }
    return gradients_;
}

/// Steps this thread's share of the rows from `first` up to `end`.
template <class GradientOf>
void Optimiser::step_rows(Tensor& tensor, int first, int end, double share, float kept, float limit,
                          GradientOf gradient_of) {
    const int threads = static_cast<int>(passes_.size());
    for (first += thread_ * rows_per_turn; first < end; first += threads * rows_per_turn) {
        for (int row = first; row < std::min(first + rows_per_turn, end); ++row) {
            step_row(tensor, row, {0, tensor.columns}, tensor.ages[row], gather(row, 0, gradient_of), share,
                     kept, limit);
        }
    }
}

void Optimiser::step(double rate) {
    rate_ = rate;
    step_features();
    step_layers();
}

void Optimiser::step_features() {
    const auto step_range = [&](int first, int end, double share, float kept) {
        step_rows(model_.features, first, end, share, kept, model_.feature_limit(), feature_gradient);
    };
    // A bucket's own row holds only its difference from the factoriser's.
    const auto kept_apart = static_cast<float>(std::max(1 - rate_ * settings_.bucket_decay, 0.0));
    step_range(0, model_.factorised() ? model_.map.inputs() : 0, settings_.square_share,
               decay(settings_.square_share) * kept_apart);
    step_range(model_.bias_row(), model_.first_shared_row(), 1, decay(1));

    // The inputs that lie before, between and after the planes.
    const double share = settings_.off_board_share;
    int done = model_.factorised() ? model_.first_shared_row() : 0;
    const int end = done + model_.map.bucket_size;
    for (int plane = 0; plane < std::ssize(model_.map.planes); ++plane) {
        step_range(done, model_.plane_row(plane), share, decay(share));
        done = model_.plane_row(plane) + static_cast<int>(model_.map.squares.size());
    }
    step_range(done, end, share, decay(share));
    for (PlanePart& part : parts_) step_plane(part);
}

void Optimiser::step_layers() {
    for (std::size_t number = 0; number < model_.layers.size(); ++number) {
        Layer& layer = model_.layers[number];
        const double share = model_.head->rate_share(layer);
        step_rows(layer.weights, 0, layer.weights.rows, share, decay(share), model_.weight_limit(number),
                  [&](const Backprop& pass, int row) {
                      return &pass.layer_gradient(number).weights[layer.weights.start(row)];
                  });
        step_rows(layer.biases, 0, layer.biases.rows, 1, decay(1), bias_limit,
                  [&](const Backprop& pass, int row) {
                      return &pass.layer_gradient(number).biases[layer.biases.start(row)];
                  });
    }
}

/// The plane's own rows, and then the steps that they have in common.
void Optimiser::step_plane(PlanePart& part) {
    const std::vector<FeatureMap::Square>& squares = model_.map.squares;
    const float limit = model_.feature_limit();
    const Columns columns = part.columns;
    Tensor& steps = model_.common_steps;
    const int first_square = model_.plane_row(part.plane);
    const int first_group = part.plane * model_.common_rows_per_plane();
    Tensor::Age* square_ages =
        columns.first == 0 ? &model_.features.ages[first_square] : part.square_ages.data();
    Tensor::Age* common_ages = columns.first == 0 ? &steps.ages[first_group] : part.common_ages.data();
    const auto groups_of = [&](int square) {
        return std::array{0, 1 + squares[square].file, 1 + model_.board_lines + squares[square].rank};
    };

    groups_.resize(model_.common_rows_per_plane());
    for (Gradients& members : groups_) members.clear();
    for (int square = 0; square < std::ssize(squares); ++square) {
        const Gradients& own = gather(first_square + square, columns.first, feature_gradient);
        step_row(model_.features, first_square + square, columns, square_ages[square], own,
                 settings_.square_share, decay(settings_.square_share), limit);
        for (const int group : groups_of(square)) {
            for (const float* gradient : own) groups_[group].push_back(gradient);
        }
    }
    if (settings_.line_share == 0 && settings_.piece_share == 0) return;

    const auto step_of = [&](int group) { return steps.row(first_group + group) + columns.first; };
    for (int group = 0; group < model_.common_rows_per_plane(); ++group) {
        if (groups_[group].empty()) std::fill_n(step_of(group), columns.count, 0.0F);
        step_row(steps, first_group + group, columns, common_ages[group], groups_[group],
                 group == 0 ? settings_.piece_share : settings_.line_share, 0, limit);
    }
    for (int square = 0; square < std::ssize(squares); ++square) {
        const auto [piece, file, rank] = groups_of(square);
        loops_.add_steps(model_.features.row(first_square + square) + columns.first, step_of(piece),
                         step_of(file), step_of(rank), limit, columns.count);
    }
}

void Optimiser::step_row(Tensor& tensor, int row, Columns columns, Tensor::Age& age,
                         const Gradients& gradients, double share, float kept, float limit) const {
    if (gradients.empty()) return;
    constexpr float negligible = 1e-12F;
    AdamStep step{static_cast<float>(settings_.beta1), static_cast<float>(settings_.beta2), 0, kept, limit};
    age = {std::max(age.mean * step.beta1, negligible), std::max(age.variance * step.beta2, negligible)};
    step.rate = static_cast<float>(rate_ * share) * std::sqrt(1 - age.variance) / (1 - age.mean);
    const std::size_t start = tensor.start(row) + columns.first;
    loops_.adam(step, gradients.data(), static_cast<int>(gradients.size()), &tensor.weights[start],
                &tensor.means[start], &tensor.variances[start], columns.count);
}

}  // namespace nihilo
