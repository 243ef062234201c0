// The trainer's side of each head in nnue/heads.h: its layers in floats, its forward and backward passes, and
// its quantising. A new head is one HeadTraining, and its line at the end of this file.
#pragma once

#include <algorithm>
#include <memory>

#include "train/feature_pass.h"

namespace nihilo {

/// Neighbouring positions of a chunk that have the same output bucket.
struct BucketRun {
    int bucket;
    int first;
    int count;
};

/// The lines of a tile: few enough to stay in cache through all the layers.
inline constexpr int tile_lines = 32;

/// Calls `visit(bucket, first line, lines)` for each tile. A line is a position, or one of its perspectives.
template <class Visit>
void for_each_tile(std::span<const BucketRun> runs, int lines_per_position, Visit visit) {
    for (const BucketRun& run : runs) {
        const int end = (run.first + run.count) * lines_per_position;
        for (int first = run.first * lines_per_position; first < end; first += tile_lines)
            visit(run.bucket, first, std::min(tile_lines, end - first));
    }
}

/// A layer's integers in the quantised network.
struct LayerScales {
    int input_one;  ///< What 1.0 becomes in its inputs.
    int sum_one;    ///< And in its sums.
    int largest_weight = 127;
};

/// Laid out as the layer's tensors are.
struct LayerGradient {
    AlignedVector<float> weights;
    AlignedVector<float> biases;
};

/// One thread's forward and backward pass through a head.
class HeadPass {
public:
    virtual ~HeadPass() = default;

    /// Reads the model's present weights.
    virtual void start_batch() = 0;
    /// For the chunk that `features` has loaded.
    virtual void forward(FeaturePass& features, std::span<const BucketRun> runs, std::span<float> logits) = 0;
    /// After `forward`. `errors` are the derivatives of the loss by the logits. Adds to the gradients.
    virtual void backward(FeaturePass& features, std::span<const BucketRun> runs,
                          std::span<const float> errors, std::span<LayerGradient> gradients) = 0;
};

/// All that the trainer knows about one type of head. It holds no state.
class HeadTraining {
public:
    /// With every weight zero.
    virtual std::vector<Layer> layers(const Architecture& architecture) const = 0;
    virtual LayerScales scales(const Model& model, std::size_t layer) const = 0;
    /// The share of the learning rate at which a layer's weights step.
    virtual double rate_share(const Layer& layer) const = 0;
    /// Whether random weights can bear the long first steps of `start_boldly`.
    virtual bool bears_bold_start() const = 0;

    virtual std::unique_ptr<HeadPass> pass(const Model& model) const = 0;

    /// `head` is of this type, and has the model's shape.
    virtual void quantise(const Model& model, Head& head) const = 0;
    virtual void dequantise(const Head& head, Model& model) const = 0;

protected:
    ~HeadTraining() = default;
};

const HeadTraining& training_of(const ScreluHead& head);
const HeadTraining& training_of(const LayeredHead& head);
const HeadTraining& training_of(const PairwiseHead& head);

}  // namespace nihilo
