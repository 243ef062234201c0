#include "nnue/evaluator.h"

#include <gmock/gmock.h>

#include <algorithm>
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

/// The arithmetic of network.h for the plain head, from scratch, in 64 bits.
int defined_score(const Network& network, const FeatureMap& map, const Snapshot& position) {
    const int width = network.architecture.width;
    const int bucket = map.output_bucket(position.pieces, network.architecture.output_buckets);
    const std::int16_t* weight = &network.output_weights[bucket * 2 * width];
    std::int64_t sum = 0;
    for (const Side side : {position.mover, opponent(position.mover)}) {
        for (int unit = 0; unit < width; ++unit) {
            int x = network.feature_biases[unit];
            if (network.architecture.mover_input && side == position.mover) x += network.mover_weights[unit];
            for (const PieceSquare piece_square : position.piece_squares) {
                const int input =
                    map.input(map.perspective(side, position.king_squares[index(side)]), piece_square);
                if (input != FeatureMap::unused) x += network.feature_weights[input * width + unit];
            }
            x = std::clamp(x, 0, 255);
            sum += x * x * *weight++;
        }
    }
    return static_cast<int>((sum / 255 + network.output_biases[bucket]) * 400 / (255 * 64));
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
        const Score score = incremental.evaluate(now.mover, now.pieces,
                                                 [&](PieceSquares& list) { list = now.piece_squares; });
        ASSERT_EQ(score.value, Evaluator(network, map, scalar_kernels).evaluate(now).value);
        if (!network.architecture.layered()) {
            ASSERT_EQ(score.value, defined_score(network, map, now));
        }
        scores.insert(score.value);
    }
    EXPECT_GT(scores.size(), 5U) << "a constant network would prove nothing";
}

TEST(Evaluator, IncrementalEqualsFreshAndEveryKernelEqualsScalar) {
    for (const Rules* rules : all_games()) {
        for (const char* text : {"psq-96", "psqhm-48-out4", "psq-32-anti-stm", "psq-64-16-8-out2",
                                 "psq-32-8-anti", "psqhm4-32", "halfkav2hm32-32", "halfkp-16-32-32"}) {
            const Architecture architecture = *parse_architecture(text);
            const Result<FeatureMap> map = rules->feature_map(architecture.features);
            if (!map) continue;
            Network network = random_network("game", architecture, map->inputs(), Random(2));
            network.quantisation.output_divisor = 1;
            for (const Kernels* kernels : tested_kernels()) {
                if (architecture.width % kernels->lanes != 0) continue;
                SCOPED_TRACE(std::string(rules->info().name) + " " + text + " " + kernels->name);
                expect_incremental_to_equal_fresh(*rules, network, *map, *kernels);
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
