#include "train/backprop.h"

#include <hwy/targets.h>

#include <algorithm>

#include "train/exact_logit.h"
#include "train/fixtures.h"
#include "train/quantise.h"

namespace nihilo {
namespace {

struct Batch {
    Batch(const Rules& rules, int count, bool attacks = false) : positions(random_snapshots(rules, count)) {
        Random random(3);
        for (const Snapshot& position : positions) {
            block.add(position, static_cast<float>(random.below(101)) / 100, Outcome::draw, attacks);
        }
        for (std::size_t i = 0; i < block.size(); ++i) samples.push_back(block[i]);
    }

    double exact_loss(const Model& model, Loss loss) const {
        double total = 0;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const double chance = 1 / (1 + std::exp(-exact_logit(model, positions[i])));
            const double target = samples[i].target(0);
            total += loss == Loss::squared ? (chance - target) * (chance - target)
                                           : -target * std::log(chance) - (1 - target) * std::log(1 - chance);
        }
        return total;
    }

    std::vector<Snapshot> positions;
    SampleBlock block;
    std::vector<Sample> samples;
};

/// A weight, and its gradient by backpropagation.
using Claims = std::vector<std::pair<float*, float>>;

/// On the integer grid, where the rounded forward pass is exact.
Model gridded_model(const Rules& rules, std::string_view architecture) {
    return dequantise(rules, quantise(varied_model(rules, architecture)));
}

/// The gradient of the feature rows from `first` to `end`.
Claims feature_claims(Model& model, const Backprop& pass, int first, int end) {
    Claims claims;
    for (int row = first; row < end; ++row) {
        const float* gradient = pass.feature_gradient(row);
        for (int unit = 0; gradient != nullptr && unit < model.architecture.width; ++unit) {
            claims.emplace_back(model.features.row(row) + unit, gradient[unit]);
        }
    }
    return claims;
}

Claims tensor_claims(Tensor& tensor, const AlignedVector<float>& gradient) {
    Claims claims;
    for (std::size_t i = 0; i < gradient.size(); ++i) {
        if (tensor.weights[i] != 0) claims.emplace_back(&tensor.weights[i], gradient[i]);
    }
    return claims;
}

/// The error of some of the claims, as a share of their size. An accumulator on the grid often sits exactly
/// on a corner of its clipping, where the slope is that of either side, so the claim may lie between the two.
double relative_error(const Model& model, const Batch& batch, Loss loss, Claims claims) {
    Random(5).shuffle(claims);
    claims.resize(std::min<std::size_t>(claims.size(), 12));
    const double here = batch.exact_loss(model, loss);
    double error = 0;
    double size = 1e-12;
    for (const auto& [weight, claimed] : claims) {
        const float kept = *weight;
        std::array<double, 2> slopes{};
        for (const int side : {0, 1}) {
            *weight = kept + (side == 0 ? -2e-4F : 2e-4F);
            slopes[side] = (batch.exact_loss(model, loss) - here) / (*weight - kept);
        }
        *weight = kept;
        std::ranges::sort(slopes);
        error += std::abs(claimed - std::clamp<double>(claimed, slopes[0], slopes[1]));
        size += std::abs(slopes[0] + slopes[1]) / 2;
    }
    return error / size;
}

class Gradients : public ShapeTest {};

TEST_P(Gradients, MatchFiniteDifferences) {
    Model model = gridded_model(rules(), GetParam().architecture);
    const Batch batch(rules(), 24, shaped(GetParam().architecture).features.attacks);
    for (const Loss loss : {Loss::squared, Loss::cross_entropy}) {
        Backprop pass(model, 24);
        const double exact = batch.exact_loss(model, loss);
        EXPECT_NEAR(pass.differentiate(batch.samples, {.loss = loss}), exact, exact / 1000);

        std::vector<Claims> parts{feature_claims(model, pass, 0, model.bias_row()),
                                  feature_claims(model, pass, model.bias_row(), model.first_shared_row()),
                                  feature_claims(model, pass, model.first_shared_row(), model.features.rows)};
        EXPECT_FALSE(parts[0].empty() || parts[1].empty());
        EXPECT_EQ(parts[2].empty(), !model.factorised());
        for (std::size_t layer = 0; layer < model.layers.size(); ++layer) {
            parts.push_back(tensor_claims(model.layers[layer].weights, pass.layer_gradient(layer).weights));
            parts.push_back(tensor_claims(model.layers[layer].biases, pass.layer_gradient(layer).biases));
        }
        for (std::size_t part = 0; part < parts.size(); ++part) {
            EXPECT_LT(relative_error(model, batch, loss, parts[part]), 0.02) << "part " << part;
        }
    }
}

/// All the feature rows' gradients in one list, and then the first layer's.
std::vector<float> whole_gradient(const Model& model, std::span<const Sample> samples, std::size_t pieces) {
    std::vector<float> total(model.features.weights.size() + model.layers[0].weights.weights.size());
    Backprop pass(model, static_cast<int>(samples.size() / pieces + 1));
    for (std::size_t piece = 0; piece < pieces; ++piece) {
        pass.differentiate(share_of(samples, piece, pieces), {});
        for (int row = 0; row < model.features.rows; ++row) {
            const float* gradient = pass.feature_gradient(row);
            float* sum = &total[model.features.start(row)];
            if (gradient != nullptr)
                std::transform(sum, sum + model.padded_width(), gradient, sum, std::plus<>());
        }
        float* sum = &total[model.features.weights.size()];
        for (const float gradient : pass.layer_gradient(0).weights) *sum++ += gradient;
    }
    return total;
}

double relative_distance(const std::vector<float>& one, const std::vector<float>& other) {
    double difference = 0;
    double size = 0;
    for (std::size_t i = 0; i < one.size(); ++i) {
        difference += std::abs(one[i] - other[i]);
        size += std::abs(one[i]);
    }
    return difference / size;
}

TEST_P(Gradients, OfSeveralChunksAreTheSumOfThoseOfTheirParts) {
    const Model model = varied_model(rules(), GetParam().architecture);
    const Batch batch(rules(), 2 * chunk_positions + 77);
    EXPECT_LT(
        relative_distance(whole_gradient(model, batch.samples, 1), whole_gradient(model, batch.samples, 5)),
        0.01);
}

TEST_P(Gradients, AreTheSameOnEveryInstructionSet) {
    const Model model = varied_model(rules(), GetParam().architecture);
    const Batch batch(rules(), 100);
    const std::vector<float> best = whole_gradient(model, batch.samples, 1);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_LT(relative_distance(best, whole_gradient(model, batch.samples, 1)), 0.001)
            << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

INSTANTIATE_TEST_SUITE_P(EveryHead, Gradients, testing::ValuesIn(every_head()));

}  // namespace
}  // namespace nihilo
