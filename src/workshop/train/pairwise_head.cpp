// Trains the head of nnue/pairwise_head.h. The products are the runtime's own integers, and the rest is in
// floats. The first layer takes the products slice by slice, while they are in cache: the mover's 32, and
// then the other side's. The second takes all the first one's units, and then their squares.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "train/heads.h"

namespace nihilo {
namespace {

static_assert(slice_units == Kernels::pair_block, "a unit's partner is in its slice");
constexpr int pairs_per_slice = slice_units / 2;

float clip_unit(float sum) {
    return std::min(std::max(sum, 0.0F), 1.0F);
}

float slope_of_clip(float unit) {
    return static_cast<float>(unit * (1 - unit) > 0);
}

class PairwisePass final : public HeadPass {
public:
    explicit PairwisePass(const Model& model)
        : model_(model),
          first_size_(model.layers[0].outputs),
          second_size_(model.layers[1].outputs),
          first_by_output_(model.layers[0].weights.weights.size()),
          first_by_input_(first_by_output_.size()),
          second_by_input_(model.layers[1].weights.weights.size()),
          reach_(model.padded_width() / 2),
          first_sums_(chunk_positions * first_size_),
          first_units_(2 * first_sums_.size()),
          second_units_(chunk_positions * second_size_),
          first_slopes_(first_sums_.size()),
          products_(tile_lines * slice_units),
          input_slopes_(tile_lines * 2 * max_hidden_size),
          second_slopes_(tile_lines * second_size_),
          slice_gradient_(first_size_ * slice_units) {}

    void start_batch() override {
        std::ranges::fill(reach_, 1e-12F);
        for (int bucket = 0; bucket < model_.architecture.output_buckets; ++bucket) {
            copy_first_layer(bucket);
            for (int output = 0; output < second_size_; ++output) {
                const float* weights = model_.layers[1].weights.row(bucket * second_size_ + output);
                for (int input = 0; input < 2 * first_size_; ++input)
                    second_by_input_[second_start(bucket) + input * second_size_ + output] = weights[input];
            }
        }
    }

    void forward(FeaturePass& features, std::span<const BucketRun> runs, std::span<float> logits) override {
        for_each_tile(runs, 1, [&](int bucket, int first, int count) {
            for (int position = first; position < first + count; ++position)
                std::copy_n(model_.layers[0].biases.row(bucket), first_size_,
                            &first_sums_[position * first_size_]);
        });
        for (int slice = 0; slice < features.slices(); ++slice) {
            const std::int16_t* sums = features.forward(slice);
            for_each_tile(runs, 1, [&](int bucket, int first, int count) {
                loops_.pair_products(sums + first * 2 * slice_units, count, products_.data());
                loops_.multiply_add({products_.data(), slice_units, 1},
                                    &first_by_input_[first_start(bucket, slice)],
                                    &first_sums_[first * first_size_], count, slice_units, first_size_);
            });
        }
        for_each_tile(runs, 1, [&](int bucket, int first, int count) {
            forward_later_layers(bucket, first, logits.subspan(first, count));
        });
    }

    void backward(FeaturePass& features, std::span<const BucketRun> runs, std::span<const float> errors,
                  std::span<LayerGradient> gradients) override {
        float steepest = 1e-15F;
        for_each_tile(runs, 1, [&](int bucket, int first, int count) {
            backward_output(bucket, first, errors.subspan(first, count), gradients);
            steepest = std::max(steepest, backward_second_layer(bucket, first, count, gradients));
        });
        for (int slice = 0; slice < features.slices(); ++slice) {
            // A product's gradient is a dot product, so it is at most the two vectors' lengths multiplied.
            alignas(cache_line) std::array<float, slice_units> scales;
            for (int unit = 0; unit < slice_units; ++unit)
                scales[unit] =
                    steepest * reach_[slice * pairs_per_slice + unit % pairs_per_slice] / largest_delta;
            for (const BucketRun& run : runs)
                backward_slice(features, slice, run, scales.data(), gradients[0]);
            features.backward(slice, scales.data());
        }
    }

private:
    int first_start(int bucket, int slice) const {
        return (bucket * model_.padded_width() + slice * slice_units) * first_size_;
    }
    int second_start(int bucket) const { return bucket * 2 * first_size_ * second_size_; }

    /// The forward pass has the int8 weights that the exported network will have.
    void copy_first_layer(int bucket) {
        constexpr float one = PairwiseHead::usual_scales.weight_one;
        for (int input = 0; input < model_.padded_width(); ++input) {
            const int slice = input / slice_units;
            const int column = input % slice_units;
            const int start = first_start(bucket, slice);
            float squares = 0;
            for (int output = 0; output < first_size_; ++output) {
                const float weight = model_.layers[0].weights.row(bucket * first_size_ + output)[input];
                first_by_input_[start + column * first_size_ + output] = std::nearbyint(weight * one) / one;
                first_by_output_[start + output * slice_units + column] = weight;
                squares += weight * weight;
            }
            float& reach = reach_[slice * pairs_per_slice + column % pairs_per_slice];
            reach = std::max(reach, std::sqrt(squares));
        }
    }

    void forward_later_layers(int bucket, int first, std::span<float> logits) {
        const int count = static_cast<int>(logits.size());
        float* inputs = &first_units_[first * 2 * first_size_];
        float* second = &second_units_[first * second_size_];
        for (int line = 0; line < count; ++line) {
            const float* sums = &first_sums_[(first + line) * first_size_];
            float* units = inputs + line * 2 * first_size_;
            for (int i = 0; i < first_size_; ++i) units[i] = clip_unit(sums[i]);
            for (int i = 0; i < first_size_; ++i) units[first_size_ + i] = units[i] * units[i];
            std::copy_n(model_.layers[1].biases.row(bucket), second_size_, second + line * second_size_);
        }
        loops_.multiply_add({inputs, 2 * first_size_, 1}, &second_by_input_[second_start(bucket)], second,
                            count, 2 * first_size_, second_size_);
        std::transform(second, second + count * second_size_, second, clip_unit);

        const float* weights = model_.layers[2].weights.row(bucket);
        std::ranges::fill(logits, *model_.layers[2].biases.row(bucket));
        for (int i = 0; i < second_size_; ++i) {
            for (int line = 0; line < count; ++line)
                logits[line] += second[line * second_size_ + i] * weights[i];
        }
    }

    /// Fills `second_slopes_`.
    void backward_output(int bucket, int first, std::span<const float> errors,
                         std::span<LayerGradient> gradients) {
        const float* weights = model_.layers[2].weights.row(bucket);
        float* weight_gradient = &gradients[2].weights[bucket * second_size_];
        float* second_bias_gradient = &gradients[1].biases[bucket * second_size_];
        const float* units = &second_units_[first * second_size_];
        float* slopes = second_slopes_.data();
        for (const float error : errors) {
            gradients[2].biases[bucket * row_step] += error;
            for (int i = 0; i < second_size_; ++i) weight_gradient[i] += error * units[i];
            for (int i = 0; i < second_size_; ++i) slopes[i] = error * weights[i] * slope_of_clip(units[i]);
            for (int i = 0; i < second_size_; ++i) second_bias_gradient[i] += slopes[i];
            units += second_size_;
            slopes += second_size_;
        }
    }

    /// Fills the tile's `first_slopes_`, and returns the greatest length of one position's.
    float backward_second_layer(int bucket, int first, int count, std::span<LayerGradient> gradients) {
        const int inputs = 2 * first_size_;
        loops_.multiply_add({second_slopes_.data(), 1, second_size_}, &first_units_[first * inputs],
                            &gradients[1].weights[second_start(bucket)], second_size_, count, inputs);
        std::fill_n(input_slopes_.data(), count * inputs, 0.0F);
        loops_.multiply_add({second_slopes_.data(), second_size_, 1},
                            model_.layers[1].weights.row(bucket * second_size_), input_slopes_.data(), count,
                            second_size_, inputs);
        float* bias_gradient = &gradients[0].biases[bucket * first_size_];
        float largest = 0;
        for (int line = 0; line < count; ++line) {
            const float* units = &first_units_[(first + line) * inputs];
            const float* by_unit = &input_slopes_[line * inputs];
            const float* by_square = by_unit + first_size_;
            float* slopes = &first_slopes_[(first + line) * first_size_];
            for (int i = 0; i < first_size_; ++i)
                slopes[i] = (by_unit[i] + 2 * units[i] * by_square[i]) * slope_of_clip(units[i]);
            for (int i = 0; i < first_size_; ++i) bias_gradient[i] += slopes[i];
            largest = std::max(largest, std::inner_product(slopes, slopes + first_size_, slopes, 0.0F));
        }
        return std::sqrt(largest);
    }

    /// The products are worked out again, which is quicker than to fetch them from memory.
    void backward_slice(FeaturePass& features, int slice, const BucketRun& run, const float* scales,
                        LayerGradient& gradient) {
        std::ranges::fill(slice_gradient_, 0.0F);
        for_each_tile({&run, 1}, 1, [&](int bucket, int first, int count) {
            const std::int16_t* sums = features.sums(slice) + first * 2 * slice_units;
            const float* slopes = &first_slopes_[first * first_size_];
            loops_.pair_products(sums, count, products_.data());
            loops_.multiply_add({slopes, 1, first_size_}, products_.data(), slice_gradient_.data(),
                                first_size_, count, slice_units);
            std::fill_n(input_slopes_.data(), count * slice_units, 0.0F);
            loops_.multiply_add({slopes, first_size_, 1}, &first_by_output_[first_start(bucket, slice)],
                                input_slopes_.data(), count, first_size_, slice_units);
            loops_.pair_deltas(sums, count, input_slopes_.data(), scales,
                               features.deltas() + first * 2 * slice_units);
        });
        for (int output = 0; output < first_size_; ++output) {
            const int row = run.bucket * first_size_ + output;
            float* to = &gradient.weights[row * model_.padded_width() + slice * slice_units];
            std::transform(to, to + slice_units, &slice_gradient_[output * slice_units], to, std::plus<>());
        }
    }

    const Model& model_;
    const VectorLoops& loops_ = vector_loops();
    int first_size_;
    int second_size_;

    // For the batch.
    AlignedVector<float>
        first_by_output_;                  ///< The first layer's weights: by bucket, slice, output and input.
    AlignedVector<float> first_by_input_;  ///< By bucket, input and output.
    AlignedVector<float> second_by_input_;
    std::vector<float>
        reach_;  ///< By pair: the greatest length of the weights that read one of its products.

    // For the chunk, by position. A slope is the derivative of the loss by a layer's sum.
    AlignedVector<float> first_sums_;
    AlignedVector<float> first_units_;
    AlignedVector<float> second_units_;
    AlignedVector<float> first_slopes_;

    // For a tile.
    AlignedVector<float> products_;
    AlignedVector<float> input_slopes_;  ///< The derivatives by the inputs of either hidden layer.
    AlignedVector<float> second_slopes_;
    AlignedVector<float> slice_gradient_;  ///< Of the first layer's weights, summed over a run's tiles.
};

class PairwiseTraining final : public HeadTraining {
public:
    std::vector<Layer> layers(const Architecture& shape) const override {
        const int buckets = shape.output_buckets;
        return {Layer(1, shape.width, slice_units, shape.hidden[0], buckets),
                Layer(2, shape.hidden[0], row_step, shape.hidden[1], buckets),
                Layer(1, shape.hidden[1], row_step, 1, buckets)};
    }
    LayerScales scales(const Model& model, std::size_t layer) const override {
        if (layer == 0) return {.input_one = PairwiseHead::product_one, .sum_one = PairwiseHead::unit_one};
        constexpr int room_in_a_sum = 1 << 30;  // The rest of an int32 is for the bias.
        return {.input_one = PairwiseHead::unit_one,
                .sum_one = PairwiseHead::unit_one * PairwiseHead::later_weight_one,
                .largest_weight = room_in_a_sum / PairwiseHead::unit_one / model.layers[layer].inputs()};
    }
    /// Most products are zero, so the steps of a unit's weights add up far less than in the layered head.
    double rate_share(const Layer& /*layer*/) const override { return 0.5; }
    bool bears_bold_start() const override { return false; }

    std::unique_ptr<HeadPass> pass(const Model& model) const override {
        return std::make_unique<PairwisePass>(model);
    }

    void quantise(const Model& model, Head& head) const override {
        match_up(
            model, std::get<PairwiseHead>(head),
            [&]<class Integer>(float real, Integer& integer, std::size_t layer) {
                integer = static_cast<Integer>(model.integer_weight(layer, real));
            },
            [&](float real, std::int32_t& integer, std::size_t layer) {
                integer = model.integer_bias(layer, real);
            });
    }

    void dequantise(const Head& head, Model& model) const override {
        match_up(
            model, std::get<PairwiseHead>(head),
            [&](float& real, int integer, std::size_t layer) {
                real = static_cast<float>(integer) / model.weight_scale(layer);
            },
            [&](float& real, int integer, std::size_t layer) {
                real = static_cast<float>(integer) / model.bias_scale(layer);
            });
    }

private:
    /// Calls `weight(real, integer, layer)` for each weight, and `bias` likewise.
    template <class AnyModel, class AnyHead, class Weight, class Bias>
    static void match_up(AnyModel& model, AnyHead& head, Weight weight, Bias bias) {
        // Here a run of one kind of input is followed by as many of the other. The runtime has them in turn.
        const auto match_layer = [&](std::size_t number, auto& integers, int run) {
            auto& layer = model.layers[number];
            for (int row = 0; row < layer.weights.rows; ++row) {
                bias(layer.biases.weights[row], integers.biases[row], number);
                for (int input = 0; input < integers.inputs; ++input) {
                    const int column = input / (2 * run) * 2 * run + input % 2 * run + input / 2 % run;
                    weight(layer.weights.row(row)[column], integers.weights[integers.place(row, input)],
                           number);
                }
            }
        };
        match_layer(0, head.first, pairs_per_slice);
        match_layer(1, head.second, head.first_size);
        auto& last = model.layers[2];
        for (std::size_t i = 0; i < head.output_weights.size(); ++i)
            weight(last.weights.weights[i], head.output_weights[i], 2);
        for (int bucket = 0; bucket < last.biases.rows; ++bucket)
            bias(*last.biases.row(bucket), head.output_biases[bucket], 2);
    }
};

}  // namespace

const HeadTraining& training_of(const PairwiseHead& /*head*/) {
    static const PairwiseTraining training;
    return training;
}

}  // namespace nihilo
