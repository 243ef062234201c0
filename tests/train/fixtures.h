// Data and models for the trainer's tests.
#pragma once

#include <gmock/gmock.h>

#include "data/games_file.h"
#include "support/boards.h"
#include "support/scratch.h"
#include "train/model.h"
#include "train/trainer.h"

namespace nihilo {

struct Shape {
    std::string game;
    std::string architecture;
};

inline std::ostream& operator<<(std::ostream& out, const Shape& shape) {
    return out << shape.game << ' ' << shape.architecture;
}

/// Every head and option, with widths that fill part of a slice, and more than one.
inline std::vector<Shape> every_head() {
    return {{"chess", "psq-16"},
            {"chess", "psqhm-80-out4"},
            {"chess", "halfkav2hm4-32"},
            {"chess", "psq-80-anti"},
            {"chess", "psq-32-out2-anti-stm"},
            {"chess", "psq-80-8"},
            {"chess", "halfkav2hm2-32-24-8-out2"},
            {"chess", "psq-32-32-16-anti-stm"},
            {"chess", "psqhm-128-32-16-pair-out2"},
            {"english", "psq-32-anti-stm"},
            {"english", "psq-64-16-48-pair"},
            {"chess", "halfkav2hm2-16-attacks"},
            {"shogi", "psqhm-32-attacks"},
            {"shogi", "psqhm3-16-8"}};
}

inline Architecture shaped(std::string_view text) {
    return require(parse_architecture(text));
}

inline std::vector<Snapshot> random_snapshots(const Rules& rules, int count) {
    std::vector<Snapshot> snapshots;
    int seen = 0;
    for_random_boards(rules, 3 * count, [&](const Board& board) {
        if (seen++ % 3 == 0) snapshots.push_back(board.snapshot());
    });
    return snapshots;
}

/// Something to learn: in chess, 100 for each piece more than the opponent has.
inline int piece_lead(const Snapshot& position) {
    int lead = 0;
    for (const PieceSquare piece_square : position.piece_squares) lead += piece_square < 6 * 64 ? 100 : -100;
    return position.mover == Side::first ? lead : -lead;
}

/// Random moves, scored by `piece_lead`, with random outcomes.
inline std::vector<GameRecord> random_games(int count, int plies, std::uint64_t seed = 1) {
    Random random(seed);
    std::vector<GameRecord> records(count);
    for (GameRecord& record : records) {
        const auto board = game_named("chess").start();
        record.start = board->pack();
        record.outcome = static_cast<Outcome>(random.below(3));
        while (std::ssize(record.moves) < plies && !board->verdict().over()) {
            record.scores.push_back(static_cast<std::int16_t>(piece_lead(board->snapshot())));
            record.moves.push_back(random.pick(board->legal_moves()));
            EXPECT_TRUE(board->play(record.moves.back()));
        }
    }
    return records;
}

/// Chess files in a folder of their own.
class DataSet {
public:
    DataSet() = default;
    explicit DataSet(const std::vector<GameRecord>& records) { add(records); }

    void add(const std::vector<GameRecord>& records, double weight = 1) {
        const Path path = folder_ / (std::to_string(files_.size()) + ".games");
        GamesWriter writer(path, game_named("chess"), Origin::zero);
        for (const GameRecord& record : records) writer.add(record);
        writer.finish();
        files_.push_back(open_games(path));
        data.push_back({files_.back().get(), weight});
    }
    /// The next files take the same paths.
    void clear() {
        data.clear();
        files_.clear();
    }

    std::vector<WeightedData> data;

private:
    ScratchFolder folder_;
    std::vector<std::unique_ptr<DataFile>> files_;
};

/// Every position counts, and its target is its score.
inline TrainSettings plain_settings() {
    return {.batch = 128,
            .rate = 0.002,
            .square_share = 1,
            .line_share = 0,
            .piece_share = 0,
            .target = TargetKind::score,
            .skip_noisy = false,
            .validation_share = 0};
}

/// Every weight differs, as after long training, and many units are clipped at either end.
inline Model varied_model(const Rules& rules, std::string_view architecture) {
    Model model(rules, shaped(architecture));
    Random random(7);
    const auto any = [&](float reach) {
        return static_cast<float>(random.between(-1000, 1000)) * reach / 1000;
    };
    for (int row = 0; row < model.features.rows; ++row) {
        if (row == model.mover_row() && !model.architecture.mover_input) continue;
        for (int unit = 0; unit < model.architecture.width; ++unit) {
            model.features.row(row)[unit] = any(0.12F) + (row == model.bias_row() ? 0.4F : 0);
        }
    }
    for (std::size_t number = 0; number < model.layers.size(); ++number) {
        Layer& layer = model.layers[number];
        const float reach = 2 / std::sqrt(static_cast<float>(layer.inputs()));
        for (int row = 0; row < layer.weights.rows; ++row) {
            for (int input = 0; input < layer.inputs(); ++input) {
                layer.weights.row(row)[layer.column(input)] = any(reach);
            }
            if (layer.outputs == 1 && model.architecture.antisymmetric) continue;
            layer.biases.row(row / layer.outputs)[row % layer.outputs] = 0.3F + any(0.2F);
        }
    }
    return model;
}

/// Skips the shapes whose game is not in this build.
class ShapeTest : public testing::TestWithParam<Shape> {
protected:
    void SetUp() override {
        if (!find_game(GetParam().game)) GTEST_SKIP() << "this build lacks " << GetParam().game;
    }
    static const Rules& rules() { return game_named(GetParam().game); }
};

}  // namespace nihilo
