// The forward pass in plain doubles: the definition that the fast passes are tested against.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "train/model.h"

namespace nihilo {

inline std::vector<double> activations_of(const Model& model, const Snapshot& position, Side side) {
    std::vector<double> sums(model.architecture.width);
    std::vector<float> merged(sums.size());
    const auto add = [&](int row) {
        model.merge_row(row, merged);
        for (std::size_t unit = 0; unit < sums.size(); ++unit) sums[unit] += merged[unit];
    };
    add(model.bias_row());
    if (model.architecture.mover_input && side == position.mover) add(model.mover_row());
    const FeatureMap::Perspective perspective =
        model.map.perspective(side, position.king_squares[index(side)]);
    for (const PieceSquare piece_square : position.piece_squares) {
        if (const int input = model.map.input(perspective, piece_square); input != FeatureMap::unused)
            add(input);
    }
    for (const PieceSquare fact : position.attack_facts[index(side)]) {
        if (model.map.set.attacks) add(model.map.input(perspective, fact));
    }
    for (double& sum : sums) {
        sum = std::clamp(sum, 0.0, 1.0);
        if (model.architecture.hidden.empty()) sum *= sum;
    }
    return sums;
}

inline bool is_pairwise(const Model& model) {
    return head_types[model.architecture.head].word == "pair";
}

/// The runtime rounds a product down. The value here is the rounded one, and its slope that of the exact one.
inline double rounded_product(double a, double b) {
    const long lost = std::lround(a * 255) * std::lround(b * 255) % 512;
    return (a * 255 * b * 255 - static_cast<double>(lost)) / 512 / 128;
}

inline std::vector<double> products_of(const std::vector<double>& mover, const std::vector<double>& other) {
    std::vector<double> products;
    for (std::size_t block = 0; block < mover.size(); block += 64) {
        for (const std::vector<double>* units : {&mover, &other}) {
            for (std::size_t unit = block; unit < block + 32; ++unit)
                products.push_back(rounded_product((*units)[unit], (*units)[unit + 32]));
        }
    }
    return products;
}

inline double through_layers(const Model& model, int bucket, std::vector<double> values) {
    for (const Layer& layer : model.layers) {
        std::vector<double> outputs;
        for (int output = 0; output < layer.outputs; ++output) {
            const float* weights = layer.weights.row(bucket * layer.outputs + output);
            double sum = layer.biases.row(bucket)[output];
            for (int input = 0; input < layer.inputs(); ++input) {
                sum += values[input] * weights[layer.column(input)];
            }
            outputs.push_back(layer.outputs == 1 ? sum : std::clamp(sum, 0.0, 1.0));
        }
        values = outputs;
        if (!is_pairwise(model) || &layer != &model.layers.front()) continue;
        for (const double unit : outputs) values.push_back(unit * unit);
    }
    return values.front();
}

inline double exact_logit(const Model& model, const Snapshot& position) {
    const int bucket = model.output_bucket(position.pieces);
    std::vector<double> mover = activations_of(model, position, position.mover);
    const std::vector<double> other = activations_of(model, position, opponent(position.mover));
    if (is_pairwise(model)) return through_layers(model, bucket, products_of(mover, other));
    if (model.architecture.antisymmetric) {
        return through_layers(model, bucket, mover) - through_layers(model, bucket, other);
    }
    mover.insert(mover.end(), other.begin(), other.end());
    return through_layers(model, bucket, mover);
}

}  // namespace nihilo
