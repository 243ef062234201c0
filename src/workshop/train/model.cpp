#include "train/model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "system/errors.h"
#include "train/heads.h"
#include "train/settings.h"

namespace nihilo {
namespace {

// Noise that differs from square to square must all be unlearned, so there is little of it.
constexpr float initial_feature_reach = 0.01F;
constexpr float initial_piece_reach = 0.04F;
// Most accumulators start a little above zero, where they have a slope.
constexpr float initial_bias = 0.1F;
constexpr float initial_layer_gain = 2;

/// Three times what saturates a unit. Only a game with over 40 active inputs needs a lower limit.
constexpr int largest_useful_feature_weight = 780;

/// Saved states have room for ten, however small the board.
int lines_for(const FeatureMap& map) {
    int lines = 10;
    for (const auto [file, rank] : map.squares) lines = std::max({lines, file + 1, rank + 1});
    return lines;
}

float uniform(Random& random, float reach) {
    return (static_cast<float>(random.next() >> 40) * 0x1p-23F - 1) * reach;
}

/// Sets a hidden layer's biases so that its units start in the middle of their range.
void centre_units(Model& model, std::size_t number) {
    Layer& layer = model.layers[number];
    const float usual_input = number == 0 ? initial_bias : 0.5F;
    for (int row = 0; row < layer.weights.rows; ++row) {
        const float* weights = layer.weights.row(row);
        layer.biases.row(row / layer.outputs)[row % layer.outputs] =
            0.5F - usual_input * std::accumulate(weights, weights + layer.weights.columns, 0.0F);
    }
}

}  // namespace

Tensor::Tensor(int row_count, int used_columns)
    : rows(row_count),
      columns(round_up(used_columns, row_step)),
      weights(start(rows)),
      means(start(rows)),
      variances(start(rows)),
      ages(rows) {}

Layer::Layer(int part_count, int part_size, int step, int output_count, int buckets)
    : parts(part_count),
      part_inputs(part_size),
      part_columns(round_up(part_size, step)),
      outputs(output_count),
      weights(buckets * outputs, parts * part_columns),
      biases(buckets, outputs) {}

Model::Model(const Rules& game, const Architecture& shape)
    : rules(&game),
      head(std::visit([](const auto& blank) { return &training_of(blank); },
                      head_types[shape.head].blank(shape))),
      map(require(game.feature_map(shape.features), "architecture " + to_string(shape))),
      architecture(shape),
      quantisation(head_types[shape.head].usual_scales),
      features(first_shared_row() + (factorised() ? map.bucket_size : 0), round_up(shape.width, slice_units)),
      board_lines(lines_for(map)),
      common_steps(static_cast<int>(map.planes.size()) * common_rows_per_plane(), features.columns),
      layers(head->layers(shape)) {
    architecture.features = map.set;
    quantisation.score_scale = TrainSettings{}.score_scale;
}

void Model::merge_row(int row, std::span<float> merged) const {
    const float* own = features.row(row);
    const float* shared = has_shared_row(row) ? features.row(shared_row(row)) : nullptr;
    const float limit = feature_limit();
    for (std::size_t unit = 0; unit < merged.size(); ++unit) {
        merged[unit] = std::clamp(own[unit] + (shared != nullptr ? shared[unit] : 0), -limit, limit);
    }
}

void Model::factorise() {
    if (!factorised()) return;
    const auto for_each_weight = [&](auto change) {
        for (int input = 0; input < map.inputs(); ++input) {
            float* own = features.row(input);
            float* shared = features.row(shared_row(input));
            for (int unit = 0; unit < architecture.width; ++unit) change(own[unit], shared[unit]);
        }
    };
    const float share = 1 / static_cast<float>(map.buckets);
    for_each_weight([share](float own, float& shared) { shared += own * share; });
    for_each_weight([](float& own, float shared) { own -= shared; });
}

float Model::bias_scale(std::size_t layer) const {
    return static_cast<float>(head->scales(*this, layer).sum_one);
}

float Model::weight_scale(std::size_t layer) const {
    return bias_scale(layer) / static_cast<float>(head->scales(*this, layer).input_one);
}

float Model::weight_limit(std::size_t layer) const {
    return static_cast<float>(head->scales(*this, layer).largest_weight) / weight_scale(layer);
}

float Model::feature_limit() const {
    // All the active rows together must fit an int16 accumulator.
    const int largest = std::min(largest_useful_feature_weight, 32767 / max_active_rows());
    return static_cast<float>(largest) / static_cast<float>(quantisation.activation_one);
}

int Model::integer_weight(std::size_t layer, float weight) const {
    const float limit = weight_limit(layer);
    return static_cast<int>(std::lround(std::clamp(weight, -limit, limit) * weight_scale(layer)));
}

std::int32_t Model::integer_bias(std::size_t layer, float bias) const {
    return static_cast<std::int32_t>(std::lround(bias * bias_scale(layer)));
}

Model random_model(const Rules& rules, const Architecture& architecture, Random random) {
    Model model(rules, architecture);
    // King buckets start alike, so that one that the data never reaches still plays sensibly.
    const int first_row = model.factorised() ? model.first_shared_row() : 0;
    for (int row = first_row; row < first_row + model.map.bucket_size; ++row) {
        std::generate_n(model.features.row(row), architecture.width,
                        [&] { return uniform(random, initial_feature_reach); });
    }
    for (int plane = 0; plane < std::ssize(model.map.planes); ++plane) {
        for (int unit = 0; unit < architecture.width; ++unit) {
            const float common = uniform(random, initial_piece_reach);
            for (int square = 0; square < std::ssize(model.map.squares); ++square) {
                model.features.row(model.plane_row(plane) + square)[unit] += common;
            }
        }
    }
    for (std::size_t number = 0; number < model.layers.size(); ++number) {
        Layer& layer = model.layers[number];
        const int inputs = layer.inputs();
        const float reach = initial_layer_gain / std::sqrt(static_cast<float>(inputs));
        for (int row = 0; row < layer.weights.rows; ++row) {
            for (int input = 0; input < inputs; ++input) {
                const int column = layer.column(input);
                layer.weights.row(row)[column] =  // Output buckets start alike too.
                    row < layer.outputs ? uniform(random, reach)
                                        : layer.weights.row(row % layer.outputs)[column];
            }
        }
        if (layer.outputs > 1) centre_units(model, number);
    }
    std::fill_n(model.features.row(model.bias_row()), architecture.width, initial_bias);
    return model;
}

}  // namespace nihilo
