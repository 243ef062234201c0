// A whole NNUE trainer in one plain file: floats, simple loops, one thread. Read it from the top, with
// docs/nnue.md beside it. It trains a `psq` network for any game, which `nihilo` can then play with:
//
//     cmake --build build --target reference_trainer
//     nihilo selfplay chess --net classical --games 5k --nodes 100 --seed 1 --out first.games
//     build/reference_trainer first.games first.nnue
//     nihilo play chess --net first.nnue
//
// `nihilo train` computes the same things faster, and tests/train/reference_test.cpp holds it to this file.
#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "data/games_file.h"
#include "data/network_io.h"
#include "system/errors.h"

namespace nihilo::reference {

constexpr float score_scale = 300;     // A score of 300 is a logit of 1: a 73% chance to win.
constexpr float weight_limit = 1.98F;  // Keeps every weight within what `quantise` can store.

/// Turns a logit, which is any number, into a chance from 0 to 1.
float sigmoid(float logit) {
    return 1 / (1 + std::exp(-logit));
}

// Step 1: the data.

/// A position, and what the network should say about it.
struct Example {
    // The inputs that are 1: from the mover's perspective, and then from the other side's.
    std::array<std::vector<int>, 2> inputs;
    float target = 0;  // The mover's chance to win, as a search judged it.
};

Example make_example(const FeatureMap& map, const Snapshot& position, Score score) {
    Example example{.target = sigmoid(static_cast<float>(score.value) / score_scale)};
    for (const int perspective : {0, 1}) {
        const Side side = perspective == 0 ? position.mover : opponent(position.mover);
        const auto from = map.perspective(side, position.king_squares[index(side)]);
        for (const PieceSquare piece_square : position.piece_squares) {
            const int input = map.input(from, piece_square);
            if (input != FeatureMap::unused) example.inputs[perspective].push_back(input);
        }
    }
    return example;
}

std::vector<Example> read_examples(const DataFile& file, const FeatureMap& map) {
    std::vector<Example> examples;
    std::vector<GameRecord> games;
    std::vector<ReplayedPly> plies;
    for (const DataFile::Block& block : file.blocks()) {
        file.read(block, games);
        for (const GameRecord& game : games) {
            require(file.rules().replay({game.start.begin(), game.start.end()}, game.moves, plies),
                    file.path().string());
            for (std::size_t ply = 0; ply < plies.size(); ++ply) {
                // Captures and mates are the search's job. The network learns only from quiet positions.
                const Score score(game.scores[ply]);
                if (!plies[ply].quiet || !is_evaluation(score)) continue;
                examples.push_back(make_example(map, plies[ply].snapshot, score));
            }
        }
    }
    return examples;
}

// Step 2: the network.

/// One number for each weight, all in one list. It holds the weights themselves, or their gradients.
struct Weights {
    Weights(int input_count, int unit_count)
        : inputs(input_count), width(unit_count), all((inputs + 3) * width + 1) {}

    // The feature transformer has a row of `width` weights for each input, and a row of biases.
    float& feature(int input, int unit) { return all[input * width + unit]; }
    float& feature_bias(int unit) { return all[inputs * width + unit]; }
    // The head has a row for each perspective, and one bias.
    float& output(int perspective, int unit) { return all[(inputs + 1 + perspective) * width + unit]; }
    float& output_bias() { return all.back(); }

    int inputs;
    int width;
    std::vector<float> all;
};

/// Units that began alike would stay alike, so the weights begin as noise. There is little in the features,
/// where it must all be unlearned, square by square.
Weights random_weights(int inputs, int width, Random& random) {
    const auto noise = [&](float reach) {
        return reach * static_cast<float>(random.between(-1000, 1000)) / 1000;
    };
    Weights weights(inputs, width);
    for (float& weight : weights.all) weight = noise(0.005F);
    for (int unit = 0; unit < width; ++unit) {
        weights.feature_bias(unit) = 0.3F;  // Where SCReLU has a slope.
        for (const int perspective : {0, 1}) weights.output(perspective, unit) = noise(0.5F);
    }
    return weights;
}

/// The squared clipped ReLU (SCReLU), and its derivative.
float screlu(float x) {
    return std::clamp(x, 0.0F, 1.0F) * std::clamp(x, 0.0F, 1.0F);
}
float screlu_slope(float x) {
    return x > 0 && x < 1 ? 2 * x : 0;
}

struct Forward {
    std::array<std::vector<float>, 2> accumulators;  // By perspective. The backward pass needs them.
    float logit = 0;
};

Forward forward(Weights& weights, const Example& example) {
    Forward pass{.logit = weights.output_bias()};
    for (const int perspective : {0, 1}) {
        std::vector<float>& accumulator = pass.accumulators[perspective];
        for (int unit = 0; unit < weights.width; ++unit) accumulator.push_back(weights.feature_bias(unit));
        for (const int input : example.inputs[perspective]) {
            for (int unit = 0; unit < weights.width; ++unit)
                accumulator[unit] += weights.feature(input, unit);
        }
        for (int unit = 0; unit < weights.width; ++unit) {
            pass.logit += screlu(accumulator[unit]) * weights.output(perspective, unit);
        }
    }
    return pass;
}

// Step 3: learning.

/// Returns the example's loss, (chance - target)^2, and adds to `gradients` how fast the loss rises with each
/// weight. This is backpropagation: the chain rule, applied from the loss back to the inputs.
float backward(Weights& weights, const Example& example, Weights& gradients) {
    const Forward pass = forward(weights, example);
    const float chance = sigmoid(pass.logit);
    const float miss = chance - example.target;
    const float by_logit = 2 * miss * chance * (1 - chance);  // The slope of the square, times the sigmoid's.

    gradients.output_bias() += by_logit;
    std::vector<float> by_accumulator(weights.width);
    for (const int perspective : {0, 1}) {
        for (int unit = 0; unit < weights.width; ++unit) {
            const float sum = pass.accumulators[perspective][unit];
            gradients.output(perspective, unit) += by_logit * screlu(sum);
            by_accumulator[unit] = by_logit * weights.output(perspective, unit) * screlu_slope(sum);
            gradients.feature_bias(unit) += by_accumulator[unit];
        }
        // An accumulator is a plain sum, so each row in it gets the accumulator's own gradient.
        for (const int input : example.inputs[perspective]) {
            for (int unit = 0; unit < weights.width; ++unit)
                gradients.feature(input, unit) += by_accumulator[unit];
        }
    }
    return miss * miss;
}

/// The Adam optimiser. Each weight moves against its recent gradients, divided by their usual size. So the
/// weight of a rare input, such as a king in a far corner, learns as fast as that of a common one.
struct Adam {
    explicit Adam(const Weights& weights) : means(weights.all.size()), squares(weights.all.size()) {}

    /// Takes one step on a batch, and returns the batch's total loss before it.
    float step(Weights& weights, std::span<const Example> batch, float rate) {
        Weights gradients(weights.inputs, weights.width);
        float loss = 0;
        for (const Example& example : batch) loss += backward(weights, example, gradients);

        // Both running means start at zero, so at first they are too small by these factors.
        ++steps;
        const float mean_share = 1 - std::pow(0.9F, steps);
        const float square_share = 1 - std::pow(0.999F, steps);
        for (std::size_t i = 0; i < weights.all.size(); ++i) {
            const float gradient = gradients.all[i] / static_cast<float>(batch.size());
            means[i] = 0.9F * means[i] + 0.1F * gradient;
            squares[i] = 0.999F * squares[i] + 0.001F * gradient * gradient;
            const float change = (means[i] / mean_share) / (std::sqrt(squares[i] / square_share) + 1e-9F);
            weights.all[i] = std::clamp(weights.all[i] - rate * change, -weight_limit, weight_limit);
        }
        return loss;
    }

    std::vector<float> means;
    std::vector<float> squares;
    float steps = 0;
};

/// An epoch is one pass over the examples, in a new order. The steps shrink, so that the weights settle.
void train(Weights& weights, std::vector<Example>& examples, int epochs, Random& random) {
    constexpr std::size_t batch_size = 512;
    Adam adam(weights);
    for (int epoch = 0; epoch < epochs; ++epoch) {
        random.shuffle(examples);
        const float rate = 0.004F * static_cast<float>(epochs - epoch) / static_cast<float>(epochs);
        double loss = 0;
        for (std::size_t first = 0; first < examples.size(); first += batch_size) {
            loss +=
                adam.step(weights, {&examples[first], std::min(batch_size, examples.size() - first)}, rate);
        }
        std::cout << "epoch " << epoch + 1 << ": loss " << loss / static_cast<double>(examples.size()) << '\n'
                  << std::flush;
    }
}

// Step 4: quantising. The engine computes in integers, so each weight is scaled and rounded.

Network quantise(Weights& weights, GameLabel game) {
    const Architecture shape = require(parse_architecture("psq-" + std::to_string(weights.width)));
    Network network = blank_network(game, shape, weights.inputs);
    network.quantisation = {
        .activation_one = 255, .weight_one = 64, .score_scale = static_cast<int>(score_scale)};
    const auto rounded = [](float value) { return static_cast<std::int16_t>(std::lround(value)); };
    auto& head = std::get<ScreluHead>(network.head);
    for (int unit = 0; unit < weights.width; ++unit) {
        for (int input = 0; input < weights.inputs; ++input) {
            network.feature_weights[input * weights.width + unit] =
                rounded(255 * weights.feature(input, unit));
        }
        network.feature_biases[unit] = rounded(255 * weights.feature_bias(unit));
        head.weights[unit] = rounded(64 * weights.output(0, unit));
        head.weights[weights.width + unit] = rounded(64 * weights.output(1, unit));
    }
    head.biases[0] = rounded(255 * 64 * weights.output_bias());
    return network;
}

void run(const Path& games, const Path& out) {
    constexpr int width = 16;  // Any multiple of 16. A wider network can learn more, from more games.
    constexpr int epochs = 10;
    if (std::filesystem::exists(out))
        throw InputError(out.string() + " exists; remove it or name another file");
    const auto file = open_games(games);
    const FeatureMap map = require(file->rules().feature_map({}));
    std::vector<Example> examples = read_examples(*file, map);
    if (examples.empty()) throw InputError(games.string() + " has no quiet position with a score");

    Random random(1);
    Weights weights = random_weights(map.inputs(), width, random);
    train(weights, examples, epochs, random);
    Network network = quantise(weights, file->rules().info().label());
    network.lineage = {.origin = file->origin(), .generation = 1, .positions = examples.size()};
    write_network(out, network);
}

}  // namespace nihilo::reference

#ifndef NIHILO_REFERENCE_IN_TEST
int main(int count, char** arguments) try {
    if (count != 3) throw nihilo::InputError("usage: reference_trainer IN.games OUT.nnue");
    nihilo::reference::run(arguments[1], arguments[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
#endif
