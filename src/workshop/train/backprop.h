// One thread's share of a batch: its loss, and the gradient of every weight that it touches.
#pragma once

#include "train/heads.h"

namespace nihilo {

struct Objective {
    Loss loss = Loss::squared;
    float outcome_weight = 0;
    float gradient_scale = 1;  ///< One over the size of the whole batch.
};

/// The model must outlive it and keep its shape.
class alignas(cache_line) Backprop {
public:
    Backprop(const Model& model, int max_samples);

    /// The total loss of the samples.
    double measure(std::span<const Sample> samples, const Objective& objective);
    /// The same, and it replaces the gradients.
    double differentiate(std::span<const Sample> samples, const Objective& objective);

    /// Null if no sample touched the row.
    const float* feature_gradient(int row) const { return features_.gradient(row); }
    const LayerGradient& layer_gradient(std::size_t layer) const { return gradients_[layer]; }

private:
    double run(std::span<const Sample> samples, const Objective& objective, bool backward);
    void sort_by_pieces(std::span<const Sample> samples);
    void find_runs(std::span<const Sample> chunk);
    float compare(std::span<const Sample> chunk, const Objective& objective);

    const Model& model_;
    FeaturePass features_;
    std::unique_ptr<HeadPass> head_;
    std::vector<LayerGradient> gradients_;
    std::vector<int> buckets_;  ///< By pieces.
    std::vector<Sample> sorted_;
    std::vector<BucketRun> runs_;
    std::vector<float> logits_;
    std::vector<float> errors_;
};

}  // namespace nihilo
