// Trains the head of nnue/layered_head.h. Its layers are small, so both passes are in floats.
#include <algorithm>
#include <array>

#include "train/heads.h"

namespace nihilo {
namespace {

constexpr int activation_one = LayeredHead::usual_scales.activation_one;

/// Each layer maps a matrix to a matrix. A line of one is a position, or for the antisymmetric head a
/// perspective: two neighbouring perspectives are the same floats either way.
class LayeredPass final : public HeadPass {
public:
    explicit LayeredPass(const Model& model) : model_(model), lines_per_position_(2 / model.layers[0].parts) {
        const int lines = chunk_positions * lines_per_position_;
        values_.emplace_back(lines * model.layers[0].weights.columns);
        for (const Layer& layer : model.layers) {
            values_.emplace_back(lines * layer.biases.columns);
            transposed_.emplace_back(layer.biases.weights.size() * layer.weights.columns);
        }
        slopes_ = values_;
    }

    void start_batch() override {
        for (std::size_t number = 0; number < model_.layers.size(); ++number) {
            const Layer& layer = model_.layers[number];
            for (int row = 0; row < layer.weights.rows; ++row) {
                float* column = transposed(number, row / layer.outputs) + row % layer.outputs;
                for (int input = 0; input < layer.weights.columns; ++input) {
                    column[input * layer.biases.columns] = layer.weights.row(row)[input];
                }
            }
        }
    }

    void forward(FeaturePass& features, std::span<const BucketRun> runs, std::span<float> logits) override {
        const int positions = static_cast<int>(logits.size());
        for (int slice = 0; slice < features.slices(); ++slice) {
            loops_.clip_to_floats(features.forward(slice), 2 * positions, activation_one,
                                  &values_[0][slice * slice_units], model_.padded_width());
        }
        for_each_tile(runs, lines_per_position_, [&](int bucket, int first, int lines) {
            for (std::size_t number = 0; number < model_.layers.size(); ++number) {
                forward_layer(number, bucket, first, lines);
            }
        });
        for (int position = 0; position < positions; ++position) {
            const float* outputs = &values_.back()[position * lines_per_position_ * row_step];
            logits[position] = lines_per_position_ == 1 ? outputs[0] : outputs[0] - outputs[row_step];
        }
    }

    void backward(FeaturePass& features, std::span<const BucketRun> runs, std::span<const float> errors,
                  std::span<LayerGradient> gradients) override {
        const int positions = static_cast<int>(errors.size());
        for (int position = 0; position < positions; ++position) {
            float* outputs = &slopes_.back()[position * lines_per_position_ * row_step];
            outputs[0] = errors[position];
            if (lines_per_position_ == 2) outputs[row_step] = -errors[position];
        }
        for_each_tile(runs, lines_per_position_, [&](int bucket, int first, int lines) {
            for (std::size_t number = model_.layers.size(); number-- > 0;) {
                backward_layer(number, bucket, first, lines, gradients[number]);
            }
        });
        for (int slice = 0; slice < features.slices(); ++slice) {
            alignas(cache_line) std::array<float, slice_units> scales;
            loops_.floats_to_deltas(features.sums(slice), 2 * positions, activation_one,
                                    &slopes_[0][slice * slice_units], model_.padded_width(),
                                    features.deltas(), scales.data());
            features.backward(slice, scales.data());
        }
    }

private:
    float* transposed(std::size_t number, int bucket) {
        const Layer& layer = model_.layers[number];
        return &transposed_[number][layer.biases.start(bucket) * layer.weights.columns];
    }

    void forward_layer(std::size_t number, int bucket, int first, int lines) {
        const Layer& layer = model_.layers[number];
        const int inputs = layer.weights.columns;
        const int outputs = layer.biases.columns;
        float* out = &values_[number + 1][first * outputs];
        for (int line = 0; line < lines; ++line)
            std::copy_n(layer.biases.row(bucket), outputs, out + line * outputs);
        loops_.multiply_add({&values_[number][first * inputs], inputs, 1}, transposed(number, bucket), out,
                            lines, inputs, outputs);
        if (layer.outputs == 1) return;
        for (int i = 0; i < lines * outputs; ++i) out[i] = std::min(std::max(out[i], 0.0F), 1.0F);
    }

    void backward_layer(std::size_t number, int bucket, int first, int lines, LayerGradient& gradient) {
        const Layer& layer = model_.layers[number];
        const int inputs = layer.weights.columns;
        const int outputs = layer.biases.columns;
        const float* out_slopes = &slopes_[number + 1][first * outputs];
        const float* in = &values_[number][first * inputs];
        float* biases = &gradient.biases[layer.biases.start(bucket)];
        if (layer.outputs > 1 || !model_.architecture.antisymmetric) {
            for (int line = 0; line < lines; ++line) {
                std::transform(biases, biases + outputs, out_slopes + line * outputs, biases, std::plus<>());
            }
        }
        loops_.multiply_add({out_slopes, 1, outputs}, in,
                            &gradient.weights[layer.weights.start(bucket * layer.outputs)], layer.outputs,
                            lines, inputs);

        float* in_slopes = &slopes_[number][first * inputs];
        std::fill_n(in_slopes, lines * inputs, 0.0F);
        loops_.multiply_add({out_slopes, outputs, 1}, layer.weights.row(bucket * layer.outputs), in_slopes,
                            lines, layer.outputs, inputs);
        if (number == 0) return;  // `floats_to_deltas` minds the accumulators' clipping.
        for (int i = 0; i < lines * inputs; ++i) in_slopes[i] *= static_cast<float>(in[i] * (1 - in[i]) > 0);
    }

    const Model& model_;
    const VectorLoops& loops_ = vector_loops();
    int lines_per_position_;
    std::vector<AlignedVector<float>> values_;      ///< Each layer's inputs, and then the outputs.
    std::vector<AlignedVector<float>> slopes_;      ///< The derivatives of the loss by `values_`.
    std::vector<AlignedVector<float>> transposed_;  ///< By layer; then by bucket, input and output.
};

class LayeredTraining final : public HeadTraining {
public:
    std::vector<Layer> layers(const Architecture& shape) const override {
        const std::vector<int>& hidden = shape.hidden;
        std::vector<Layer> layers;
        layers.emplace_back(shape.antisymmetric ? 1 : 2, shape.width, slice_units, hidden[0],
                            shape.output_buckets);
        for (std::size_t i = 0; i < hidden.size(); ++i) {
            layers.emplace_back(1, hidden[i], row_step, i + 1 < hidden.size() ? hidden[i + 1] : 1,
                                shape.output_buckets);
        }
        return layers;
    }
    LayerScales scales(const Model& model, std::size_t layer) const override {
        const Quantisation& ones = model.quantisation;
        return {.input_one = ones.activation_one,
                .sum_one = is_hidden(model, layer) ? ones.activation_one * ones.weight_one
                                                   : ones.score_scale * ones.output_divisor};
    }
    /// A hidden unit's inputs are all positive, so its weights step the same way and their steps add up.
    double rate_share(const Layer& layer) const override {
        constexpr double inputs_at_full_rate = 32;
        return layer.outputs > 1 ? std::min(1.0, inputs_at_full_rate / layer.inputs()) : 1;
    }
    /// Long steps would throw the clipped units out of their range, where no gradient brings them back.
    bool bears_bold_start() const override { return false; }

    std::unique_ptr<HeadPass> pass(const Model& model) const override {
        return std::make_unique<LayeredPass>(model);
    }

    void quantise(const Model& model, Head& head) const override {
        pair_up(
            model, std::get<LayeredHead>(head),
            [&](float real, std::int8_t& integer, std::size_t layer) {
                integer = static_cast<std::int8_t>(model.integer_weight(layer, real));
            },
            [&](float real, std::int32_t& integer, std::size_t layer) {
                integer = model.integer_bias(layer, real) + rounding_offset(model, layer);
            });
    }

    void dequantise(const Head& head, Model& model) const override {
        pair_up(
            model, std::get<LayeredHead>(head),
            [&](float& real, int integer, std::size_t layer) {
                real = static_cast<float>(integer) / model.weight_scale(layer);
            },
            [&](float& real, std::int64_t integer, std::size_t layer) {
                real = static_cast<float>(integer - rounding_offset(model, layer)) / model.bias_scale(layer);
            });
    }

private:
    static bool is_hidden(const Model& model, std::size_t layer) { return layer + 1 < model.layers.size(); }

    /// The runtime's shift rounds down. Half a step more in a hidden layer's bias makes it round to nearest.
    static int rounding_offset(const Model& model, std::size_t layer) {
        return is_hidden(model, layer) ? 1 << (LayeredHead::weight_shift - 1) : 0;
    }

    /// Calls `weight(real, integer, layer)` for each weight, and `bias` likewise.
    template <class AnyModel, class AnyHead, class Weight, class Bias>
    static void pair_up(AnyModel& model, AnyHead& head, Weight weight, Bias bias) {
        for (std::size_t number = 0; number < model.layers.size(); ++number) {
            auto& layer = model.layers[number];
            for (int row = 0; row < layer.weights.rows; ++row) {
                const int bucket = row / layer.outputs;
                const int output = row % layer.outputs;
                bias(layer.biases.row(bucket)[output], head.layers[number].biases[row], number);
                for (int input = 0; input < layer.inputs(); ++input) {
                    weight(layer.weights.row(row)[layer.column(input)],
                           head.layers[number].row(bucket, output)[input], number);
                }
            }
        }
    }
};

}  // namespace

const HeadTraining& training_of(const LayeredHead& /*head*/) {
    static const LayeredTraining training;
    return training;
}

}  // namespace nihilo
