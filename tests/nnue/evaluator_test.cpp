#include "nnue/evaluator.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "support/boards.h"

namespace nihilo {

extern const Kernels emulated_avx512_kernels;

namespace {

std::vector<const Kernels*> tested_kernels() {
    std::vector<const Kernels*> sets(available_kernels().begin(), available_kernels().end());
#if defined(__x86_64__)
    sets.push_back(&emulated_avx512_kernels);
#endif
    return sets;
}

// What follows is the arithmetic that the heads' headers state, from scratch and in 64 bits. It shares no
// code with the evaluator, the heads or the kernels.

using Numbers = std::vector<std::int64_t>;

Numbers defined_activations(const Network& network, const FeatureMap& map, const Snapshot& position,
                            Side side) {
    const int width = network.architecture.width;
    Numbers units(network.feature_biases.begin(), network.feature_biases.end());
    PieceSquares listed = position.piece_squares;
    if (map.set.attacks) std::ranges::copy(position.attack_facts[index(side)], std::back_inserter(listed));
    for (int unit = 0; unit < width; ++unit) {
        if (network.architecture.mover_input && side == position.mover)
            units[unit] += network.mover_weights[unit];
        for (const PieceSquare piece_square : listed) {
            const int input =
                map.input(map.perspective(side, position.king_squares[index(side)]), piece_square);
            if (input != FeatureMap::unused) units[unit] += network.feature_weights[input * width + unit];
        }
        units[unit] = std::clamp<std::int64_t>(units[unit], 0, network.quantisation.activation_one);
    }
    return units;
}

Numbers joined(Numbers first, const Numbers& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::int64_t defined_score(const ScreluHead& head, int bucket, const Numbers& mover, const Numbers& other) {
    const Numbers both = joined(mover, other);
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < both.size(); ++i)
        sum += both[i] * both[i] * head.weights[bucket * both.size() + i];
    return (sum / 255 + head.biases[bucket]) * 400 / (255 * 64);
}

constexpr int tested_divisor = 3;

std::int64_t defined_score(const LayeredHead& head, int bucket, const Numbers& mover, const Numbers& other) {
    const auto through_layers = [&](Numbers values) {
        for (const DenseLayer& layer : head.layers) {
            Numbers outputs;
            for (int output = 0; output < layer.outputs; ++output) {
                std::int64_t sum = layer.biases[bucket * layer.outputs + output];
                for (std::size_t i = 0; i < values.size(); ++i)
                    sum += values[i] * layer.row(bucket, output)[i];
                const bool last = &layer == &head.layers.back();
                outputs.push_back(last ? sum
                                       : std::min<std::int64_t>(std::max<std::int64_t>(sum, 0) / 64, 127));
            }
            values = outputs;
        }
        return values.at(0);
    };
    return (head.antisymmetric ? through_layers(mover) - through_layers(other)
                               : through_layers(joined(mover, other))) /
           tested_divisor;
}

/// The weights come in the file's order, so this also holds the kernels' order to that.
std::int64_t defined_score(const PairwiseHead& head, int bucket, const Numbers& mover, const Numbers& other) {
    Numbers file;
    PairwiseHead::for_each_array(
        head, [&](const auto* run, std::size_t count) { file.insert(file.end(), run, run + count); });
    const auto buckets = std::ssize(head.output_biases);
    const std::int64_t* weights = file.data();
    const auto next_layer = [&](const Numbers& inputs, int outputs) {
        const std::int64_t* biases = weights + buckets * outputs * std::ssize(inputs);
        Numbers sums;
        for (int row = bucket * outputs; row < (bucket + 1) * outputs; ++row)
            sums.push_back(
                std::inner_product(inputs.begin(), inputs.end(), weights + row * inputs.size(), biases[row]));
        weights = biases + buckets * outputs;
        return sums;
    };
    Numbers products;
    for (std::size_t unit = 0; unit < mover.size(); ++unit) {
        if (unit % 64 >= 32) continue;
        products.push_back(mover[unit] * mover[unit + 32] / 512);
        products.push_back(other[unit] * other[unit + 32] / 512);
    }
    Numbers first;
    for (const std::int64_t sum : next_layer(products, head.first_size)) {
        const auto unit = std::clamp<std::int64_t>(sum, 0, 8192);
        first.insert(first.end(), {unit, unit * unit / 8192});
    }
    Numbers second = next_layer(first, head.second_size);
    for (std::int64_t& unit : second) unit = std::clamp<std::int64_t>(unit / 1024, 0, 8192);
    return next_layer(second, 1).at(0) * 400 / (1 << 23);
}

std::int64_t defined_score(const Network& network, const FeatureMap& map, const Snapshot& position) {
    const int bucket = map.output_bucket(position.pieces, network.architecture.output_buckets);
    const Numbers mover = defined_activations(network, map, position, position.mover);
    const Numbers other = defined_activations(network, map, position, opponent(position.mover));
    return std::visit([&](const auto& head) { return defined_score(head, bucket, mover, other); },
                      network.head);
}

void list_difference(const PieceSquares& from, const PieceSquares& without, auto& out) {
    for (const PieceSquare piece_square : from) {
        if (std::find(without.begin(), without.end(), piece_square) == without.end())
            out.push_back(piece_square);
    }
}

/// Wanders forwards and back along random lines, evaluating only now and then, as a search does.
void expect_incremental_to_equal_fresh(const Rules& rules, const Network& network, const FeatureMap& map,
                                       const Kernels& kernels) {
    Evaluator incremental(network, map, kernels);
    Random random(3);
    const auto board = rules.random_start(random);
    incremental.reset(board->snapshot());
    std::set<int> scores;
    for (int step = 0; step < 300; ++step) {
        const Snapshot before = board->snapshot();
        if (board->verdict().over() || board->moves().size() == 100 || random.below(4) == 0) {
            if (board->undo()) incremental.pop();
        } else {
            ASSERT_TRUE(board->play(random.pick(board->legal_moves())));
            const Snapshot after = board->snapshot();
            Changes& changes = incremental.push(after.king_squares);
            list_difference(before.piece_squares, after.piece_squares, changes.removed);
            list_difference(after.piece_squares, before.piece_squares, changes.added);
        }
        if (random.below(3) != 0) continue;
        const Snapshot now = board->snapshot();
        const Score score = incremental.evaluate(now.mover, now.pieces, now.attack_facts,
                                                 [&](PieceSquares& list) { list = now.piece_squares; });
        ASSERT_EQ(score.value, Evaluator(network, map, scalar_kernels).evaluate(now).value);
        if (&kernels == &scalar_kernels) {  // The other sets are held to this one's scores.
            ASSERT_EQ(score.value, defined_score(network, map, now));
        }
        scores.insert(score.value);
    }
    EXPECT_GT(scores.size(), 5U) << "a constant network would prove nothing";
}

TEST(Evaluator, IncrementalEqualsFreshAndEveryKernelEqualsScalar) {
    for (const Rules* rules : all_games()) {
        for (const char* text : {"psq-96", "psqhm-48-out4", "psq-32-anti-stm", "psq-64-16-8-out2",
                                 "psq-32-8-anti", "psqhm4-32", "halfkav2hm32-32", "halfkp-16-32-32",
                                 "psq-64-16-32-pair", "psqhm-288-attacks", "halfkp-32-anti-stm-attacks"}) {
            const Architecture architecture = *parse_architecture(text);
            const Result<FeatureMap> map = rules->feature_map(architecture.features);
            if (!map) continue;
            Network network = random_network("game", architecture, map->inputs(), Random(2));
            network.quantisation.output_divisor = tested_divisor;
            for (const Kernels* kernels : tested_kernels()) {
                if (architecture.width % kernels->lanes != 0) continue;
                SCOPED_TRACE(std::string(rules->info().name) + " " + text + " " + kernels->name);
                expect_incremental_to_equal_fresh(*rules, network, *map, *kernels);
            }
        }
    }
}

TEST(Evaluator, LayeredHeadsFollowTheirDefinitionWhereUnitsSaturate) {
    const Rules& rules = *all_games().front();
    const FeatureMap map = *rules.feature_map({});
    for (const char* text : {"psq-64-64-8-out2", "psq-32-8-16-anti-stm"}) {
        Network network = random_network("game", *parse_architecture(text), map.inputs(), Random(2));
        network.quantisation.output_divisor = tested_divisor;
        Random random(5);
        fill_randomly(network.feature_weights, 60, random);
        for (DenseLayer& layer : std::get<LayeredHead>(network.head).layers) {
            if (layer.outputs == 1) continue;  // So that scores stay within their limit.
            for (std::int8_t& weight : layer.weights) weight = static_cast<std::int8_t>(weight * 8);
        }
        for (const Kernels* kernels : tested_kernels()) {
            SCOPED_TRACE(std::string(text) + " " + kernels->name);
            expect_incremental_to_equal_fresh(rules, network, map, *kernels);
        }
    }
}

TEST(Evaluator, PairwiseHeadsFollowTheirDefinitionFromSparseToSaturated) {
    const Rules& rules = *all_games().front();
    const FeatureMap map = *rules.feature_map({});
    for (const char* text : {"psq-192-64-16-pair-out2", "psq-128-16-48-pair"}) {
        for (const int usual_unit : {-60, 60, 250}) {
            Network network = random_network("game", *parse_architecture(text), map.inputs(), Random(2));
            std::ranges::fill(network.feature_biases, usual_unit);
            Random random(5);
            fill_randomly(std::get<PairwiseHead>(network.head).first.weights, 127, random);
            for (const Kernels* kernels : tested_kernels()) {
                SCOPED_TRACE(std::string(text) + " " + kernels->name + " " + std::to_string(usual_unit));
                expect_incremental_to_equal_fresh(rules, network, map, *kernels);
            }
        }
    }
}

TEST(Kernels, AgreeAtEveryWidthWhereSumsWrapRound) {
    Random random(4);
    AlignedVector<std::int16_t> values(4 * max_width);
    AlignedVector<std::int16_t> weights(2 * max_width);
    for (auto& value : values) value = static_cast<std::int16_t>(random.next());
    for (auto& weight : weights) weight = static_cast<std::int16_t>(random.between(100, 128));
    const std::array<Kernels::Row, 4> rows{&values[0], &values[max_width], &values[2 * max_width],
                                           &values[3 * max_width]};
    const auto results = [&](const Kernels& kernels, int width) {
        AlignedVector<std::int16_t> out(3 * max_width);
        kernels.move_piece(&out[0], rows[0], rows[1], rows[2], width);
        kernels.capture_piece(&out[max_width], rows[0], rows[1], rows[2], rows[3], width);
        kernels.change_rows(&out[2 * max_width], rows[0], &rows[1], 2, &rows[3], 1, width);
        return std::pair(out, kernels.squared_dot(rows[0], rows[1], weights.data(), 255, width));
    };
    for (int width = width_step; width <= max_width; width += width_step) {
        for (const Kernels* kernels : tested_kernels()) {
            if (width % kernels->lanes != 0) continue;
            EXPECT_TRUE(results(*kernels, width) == results(scalar_kernels, width))
                << kernels->name << " " << width;
        }
    }
}

}  // namespace
}  // namespace nihilo
