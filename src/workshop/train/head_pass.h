// One thread's forward and backward pass through all that follows the accumulators.
#pragma once

#include <memory>

#include "train/feature_pass.h"

namespace nihilo {

/// Neighbouring positions of a chunk that have the same output bucket.
struct BucketRun {
    int bucket;
    int first;
    int count;
};

/// Laid out as the layer's tensors are.
struct LayerGradient {
    AlignedVector<float> weights;
    AlignedVector<float> biases;
};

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

/// The squared clipped ReLU and one output, in 16 bits.
std::unique_ptr<HeadPass> squared_head_pass(const Model& model);

/// Hidden layers, in floats.
std::unique_ptr<HeadPass> layered_head_pass(const Model& model);

}  // namespace nihilo
