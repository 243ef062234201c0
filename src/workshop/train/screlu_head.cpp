// Trains the head of nnue/screlu_head.h. Both passes are in 16 bits, like the feature transformer's.
#include <algorithm>
#include <array>
#include <cmath>

#include "train/heads.h"

namespace nihilo {
namespace {

/// The loops see an activation of 1.0 as this.
constexpr float nearly_one = 255.0F / 256;
constexpr float smallest_scale = 1e-12F;

/// 0 for what no integer holds, as when training has diverged. The loss then reports that.
std::int16_t rounded_short(float value) {
    const float rounded = std::nearbyint(value);
    return rounded >= INT16_MIN && rounded <= INT16_MAX ? static_cast<std::int16_t>(rounded)
                                                        : std::int16_t{0};
}

/// The weight of a unit of the mover's perspective (0) or the other (1). The antisymmetric form stores one
/// weight for both, and has no bias.
float weight_of(const Layer& layer, int bucket, int perspective, int unit) {
    const float* row = layer.weights.row(bucket);
    if (perspective == 0) return row[unit];
    return layer.parts == 1 ? -row[unit] : row[layer.part_columns + unit];
}

class ScreluPass final : public HeadPass {
public:
    explicit ScreluPass(const Model& model)
        : model_(model),
          forward_weights_(model.architecture.output_buckets * 2 * model.padded_width()),
          backward_weights_(forward_weights_.size()),
          largest_weights_(model.padded_width()),
          errors_(chunk_positions) {}

    void start_batch() override {
        std::ranges::fill(largest_weights_, smallest_scale);
        for_each_weight([&](int unit, int /*place*/, float weight) {
            largest_weights_[unit] = std::max(largest_weights_[unit], std::abs(weight));
        });
        const float limit = model_.weight_limit(0);
        for_each_weight([&](int unit, int place, float weight) {
            forward_weights_[place] = rounded_short(std::clamp(weight, -limit, limit) * fine_weight_one);
            backward_weights_[place] = rounded_short(weight / largest_weights_[unit] * largest_delta);
        });
    }

    void forward(FeaturePass& features, std::span<const BucketRun> runs, std::span<float> logits) override {
        std::ranges::fill(logits, 0.0F);
        for (int slice = 0; slice < features.slices(); ++slice) {
            const std::int16_t* sums = features.forward(slice);
            for (const BucketRun& run : runs) {
                loops_.squared_forward(sums + run.first * 2 * slice_units, run.count,
                                       &forward_weights_[start_of(run.bucket, slice)], &logits[run.first]);
            }
        }
        constexpr float scale = 256.0F / (255.0F * 255.0F * fine_weight_one);
        for (const BucketRun& run : runs) {
            const float bias = *model_.layers[0].biases.row(run.bucket);
            for (float& logit : logits.subspan(run.first, run.count)) logit = logit * scale + bias;
        }
    }

    void backward(FeaturePass& features, std::span<const BucketRun> runs, std::span<const float> errors,
                  std::span<LayerGradient> gradients) override {
        const float error_scale = round_errors(errors);
        for (int slice = 0; slice < features.slices(); ++slice) {
            for (const BucketRun& run : runs) {
                std::array<std::int32_t, 2 * slice_units> squares;
                const int start = run.first * 2 * slice_units;
                loops_.squared_backward(features.sums(slice) + start, run.count, &errors_[run.first],
                                        &backward_weights_[start_of(run.bucket, slice)],
                                        features.deltas() + start, squares.data());
                add_squares(squares, error_scale / (nearly_one * nearly_one),
                            &gradients[0].weights[weights().start(run.bucket) + slice * slice_units]);
            }
            alignas(cache_line) std::array<float, slice_units> scales;
            const float common = 2 * 32768 * error_scale / (nearly_one * largest_delta);
            for (int unit = 0; unit < slice_units; ++unit) {
                scales[unit] = common * largest_weights_[slice * slice_units + unit];
            }
            features.backward(slice, scales.data());
        }
        if (model_.architecture.antisymmetric) return;
        for (const BucketRun& run : runs) {
            float& bias = gradients[0].biases[model_.layers[0].biases.start(run.bucket)];
            for (const float error : errors.subspan(run.first, run.count)) bias += error;
        }
    }

private:
    const Tensor& weights() const { return model_.layers[0].weights; }

    /// The int16 copies are by bucket, slice, perspective, then unit, which is the order of a position's
    /// sums.
    int start_of(int bucket, int slice) const {
        return 2 * (bucket * model_.padded_width() + slice * slice_units);
    }

    /// Calls `visit(unit, place in the copies, weight)`, for both perspectives also where they are tied.
    template <class Visit>
    void for_each_weight(Visit visit) const {
        const int width = model_.padded_width();
        for (int bucket = 0; bucket < weights().rows; ++bucket) {
            for (int unit = 0; unit < width; ++unit) {
                const int place = start_of(bucket, unit / slice_units) + unit % slice_units;
                visit(unit, place, weight_of(model_.layers[0], bucket, 0, unit));
                visit(unit, place + slice_units, weight_of(model_.layers[0], bucket, 1, unit));
            }
        }
    }

    /// Fills the 16 bits, and returns the worth of 1.
    float round_errors(std::span<const float> errors) {
        float largest = smallest_scale;
        for (const float error : errors) largest = std::max(largest, std::abs(error));
        const float factor = 32767 / largest;
        std::ranges::transform(errors, errors_.begin(),
                               [=](float error) { return rounded_short(error * factor); });
        return 1 / factor;
    }

    void add_squares(std::span<const std::int32_t> squares, float scale, float* gradient) const {
        const bool tied = model_.architecture.antisymmetric;
        float* other_side = tied ? gradient : gradient + model_.padded_width();
        for (int unit = 0; unit < slice_units; ++unit)
            gradient[unit] += static_cast<float>(squares[unit]) * scale;
        for (int unit = 0; unit < slice_units; ++unit) {
            other_side[unit] += static_cast<float>(squares[slice_units + unit]) * (tied ? -scale : scale);
        }
    }

    const Model& model_;
    const VectorLoops& loops_ = vector_loops();
    AlignedVector<std::int16_t> forward_weights_;
    /// As shares of their unit's largest, so that a unit with small weights still gets precise deltas.
    AlignedVector<std::int16_t> backward_weights_;
    std::vector<float> largest_weights_;
    std::vector<std::int16_t> errors_;
};

class ScreluTraining final : public HeadTraining {
public:
    std::vector<Layer> layers(const Architecture& shape) const override {
        return {Layer(shape.antisymmetric ? 1 : 2, shape.width, slice_units, 1, shape.output_buckets)};
    }
    LayerScales scales(const Model& model, std::size_t /*layer*/) const override {
        const Quantisation& ones = model.quantisation;
        return {.input_one = ones.activation_one, .sum_one = ones.activation_one * ones.weight_one};
    }
    double rate_share(const Layer& /*layer*/) const override { return 1; }
    bool bears_bold_start() const override { return true; }

    std::unique_ptr<HeadPass> pass(const Model& model) const override {
        return std::make_unique<ScreluPass>(model);
    }

    void quantise(const Model& model, Head& any) const override {
        auto& head = std::get<ScreluHead>(any);
        const Layer& layer = model.layers[0];
        for (int bucket = 0; bucket < layer.weights.rows; ++bucket) {
            head.biases[bucket] = model.integer_bias(0, *layer.biases.row(bucket));
            for (int input = 0; input < 2 * head.width; ++input) {
                const float weight = weight_of(layer, bucket, input / head.width, input % head.width);
                head.weights[bucket * 2 * head.width + input] =
                    static_cast<std::int16_t>(model.integer_weight(0, weight));
            }
        }
    }

    void dequantise(const Head& any, Model& model) const override {
        const auto& head = std::get<ScreluHead>(any);
        Layer& layer = model.layers[0];
        for (int bucket = 0; bucket < layer.weights.rows; ++bucket) {
            *layer.biases.row(bucket) = static_cast<float>(head.biases[bucket]) / model.bias_scale(0);
            for (int input = 0; input < layer.inputs(); ++input) {
                layer.weights.row(bucket)[layer.column(input)] =
                    static_cast<float>(head.weights[bucket * 2 * head.width + input]) / model.weight_scale(0);
            }
        }
    }
};

}  // namespace

const HeadTraining& training_of(const ScreluHead& /*head*/) {
    static const ScreluTraining training;
    return training;
}

}  // namespace nihilo
