#include "train/backprop.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace nihilo {

Backprop::Backprop(const Model& model, int max_samples)
    : model_(model), features_(model, max_samples), head_(model.head->pass(model)) {
    for (const Layer& layer : model.layers) {
        gradients_.push_back({AlignedVector<float>(layer.weights.weights.size()),
                              AlignedVector<float>(layer.biases.weights.size())});
    }
    for (int pieces = 0; pieces <= model.map.max_pieces; ++pieces) {
        buckets_.push_back(model.output_bucket(pieces));
    }
}

double Backprop::measure(std::span<const Sample> samples, const Objective& objective) {
    return run(samples, objective, false);
}

double Backprop::differentiate(std::span<const Sample> samples, const Objective& objective) {
    for (LayerGradient& gradient : gradients_) {
        std::ranges::fill(gradient.weights, 0.0F);
        std::ranges::fill(gradient.biases, 0.0F);
    }
    const double loss = run(samples, objective, true);
    features_.finish_batch();
    return loss;
}

double Backprop::run(std::span<const Sample> samples, const Objective& objective, bool backward) {
    features_.start_batch();
    head_->start_batch();
    sort_by_pieces(samples);
    const std::size_t chunks = (samples.size() + chunk_positions - 1) / chunk_positions;
    double loss = 0;
    for (std::size_t number = 0; number < chunks; ++number) {
        const std::span chunk = share_of(std::span<const Sample>(sorted_), number, chunks);
        find_runs(chunk);
        features_.load(chunk);
        logits_.resize(chunk.size());
        head_->forward(features_, runs_, logits_);
        loss += compare(chunk, objective);
        if (backward) head_->backward(features_, runs_, errors_, gradients_);
    }
    return loss;
}

/// Neighbours then have the same output bucket, and loops of the same length, which branch predictably.
void Backprop::sort_by_pieces(std::span<const Sample> samples) {
    const FeatureMap& map = model_.map;
    std::vector<int> starts(map.max_pieces + 2);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[std::min(i + Sample::look_ahead, samples.size() - 1)].prefetch();
        const Sample::Header header = samples[i].header();
        if (header.pieces > map.max_pieces || header.piece_squares > map.max_listed()) [[unlikely]] {
            throw std::logic_error("a position has more pieces than its game's feature map allows for");
        }
        ++starts[header.pieces + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted_.resize(samples.size());
    for (const Sample sample : samples) sorted_[starts[sample.header().pieces]++] = sample;
}

void Backprop::find_runs(std::span<const Sample> chunk) {
    runs_.clear();
    const auto bucket_of = [&](Sample sample) { return buckets_[sample.header().pieces]; };
    for (auto first = chunk.begin(); first != chunk.end();) {
        const int bucket = bucket_of(*first);
        const auto end = std::ranges::upper_bound(first, chunk.end(), bucket, {}, bucket_of);
        runs_.push_back({bucket, static_cast<int>(first - chunk.begin()), static_cast<int>(end - first)});
        first = end;
    }
}

/// Returns the chunk's loss, and sets `errors_`.
float Backprop::compare(std::span<const Sample> chunk, const Objective& objective) {
    errors_.resize(chunk.size());
    float loss = 0;
    for (std::size_t i = 0; i < chunk.size(); ++i) {
        const float logit = logits_[i];
        const float target = chunk[i].target(objective.outcome_weight);
        const float chance = sigmoid(std::clamp(logit, -30.0F, 30.0F));
        const float miss = chance - target;
        if (objective.loss == Loss::squared) {
            loss += miss * miss;
            errors_[i] = 2 * miss * chance * (1 - chance) * objective.gradient_scale;
        } else {
            loss += std::max(logit, 0.0F) - logit * target - std::log(std::max(chance, 1 - chance));
            errors_[i] = miss * objective.gradient_scale;
        }
    }
    return loss;
}

}  // namespace nihilo
