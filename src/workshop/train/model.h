// A network as the trainer holds it: float weights, each with its optimiser state.
//
// The output is a logit for the mover. An accumulator saturates at 1.0, and so does a hidden unit.
#pragma once

#include <span>
#include <vector>

#include "games/rules.h"
#include "nnue/network.h"

namespace nihilo {

/// Accumulators are worked on in slices of this many units, so that a slice of every row stays in cache.
/// A width is padded to whole slices with units whose weights are zero, and stay so.
inline constexpr int slice_units = 64;
/// The floats in the widest vector. Every row is a multiple of it.
inline constexpr int row_step = 16;

constexpr int round_up(int number, int step) {
    return (number + step - 1) / step * step;
}

struct Tensor {
    /// Adam's two betas, each to the power of the steps that a row has taken.
    struct Age {
        float mean = 1;
        float variance = 1;
    };

    Tensor() = default;
    Tensor(int row_count, int used_columns);

    std::size_t start(int number) const { return static_cast<std::size_t>(number) * columns; }
    float* row(int number) { return &weights[start(number)]; }
    const float* row(int number) const { return &weights[start(number)]; }

    int rows = 0;
    int columns = 0;
    AlignedVector<float> weights;
    AlignedVector<float> means;      ///< Of recent gradients.
    AlignedVector<float> variances;  ///< Of recent gradients, about zero.
    std::vector<Age> ages;
};

/// A layer of the head, once for each output bucket.
struct Layer {
    /// Its inputs are `part_count` runs of `part_size`, each padded to a multiple of `step`.
    Layer(int part_count, int part_size, int step, int output_count, int buckets);

    int inputs() const { return parts * part_inputs; }
    /// Which column of `weights` an input has.
    int column(int input) const { return input / part_inputs * part_columns + input % part_inputs; }

    int parts;  ///< 2 where it reads both perspectives side by side, and otherwise 1.
    int part_inputs;
    int part_columns;
    int outputs;
    Tensor weights;  ///< A row for each bucket, then output.
    Tensor biases;   ///< A row for each bucket.
};

class HeadTraining;

struct Model {
    /// Every weight zero. An InputError if the game lacks the features.
    Model(const Rules& game, const Architecture& shape);

    int padded_width() const { return features.columns; }
    int output_bucket(int pieces) const { return map.output_bucket(pieces, architecture.output_buckets); }

    // The rows of `features`: the inputs, then the biases and the `stm` input, which act as two more
    // inputs, then the factoriser's rows, each of which adds to one input of every king bucket.
    int bias_row() const { return map.inputs(); }
    int mover_row() const { return map.inputs() + 1; }
    /// The most rows that one accumulator sums.
    int max_active_rows() const { return map.max_active() + 2; }
    int first_shared_row() const { return map.inputs() + 2; }
    bool factorised() const { return map.buckets > 1; }
    bool has_shared_row(int row) const { return factorised() && row < map.inputs(); }
    int shared_row(int input) const { return first_shared_row() + input % map.bucket_size; }

    /// The row of `features` at which a plane begins: among the shared rows, if there are any.
    int plane_row(int plane) const { return (factorised() ? first_shared_row() : 0) + map.planes[plane]; }

    int common_rows_per_plane() const { return 1 + 2 * board_lines; }

    /// A row with its shared row added, as the quantised network has it but for rounding.
    void merge_row(int row, std::span<float> merged) const;
    /// Moves what the king buckets have in common into the shared rows, which must be zero.
    void factorise();

    // What 1.0 becomes in the quantised network, and the largest weights that fit there.
    float weight_scale(std::size_t layer) const;
    float bias_scale(std::size_t layer) const;
    float weight_limit(std::size_t layer) const;
    float feature_limit() const;

    int integer_weight(std::size_t layer, float weight) const;
    std::int32_t integer_bias(std::size_t layer, float bias) const;

    const Rules* rules;
    const HeadTraining* head;
    FeatureMap map;
    Architecture architecture;
    Quantisation quantisation;
    Tensor features;  ///< The feature transformer.
    int board_lines;  ///< The files, and the ranks, that `common_steps` has room for.
    /// For each plane, a row for all its squares, one for each file and one for each rank. Only their
    /// optimiser state lasts: the weights are the latest step, which is added into `features`.
    Tensor common_steps;
    /// The head's: any hidden ones, then one with a single output.
    std::vector<Layer> layers;
};

Model random_model(const Rules& rules, const Architecture& architecture, Random random);

}  // namespace nihilo
