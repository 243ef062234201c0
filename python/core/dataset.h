// Data files as arrays: the inputs and targets that the trainer would make of them, and the games themselves.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "cli/training_data.h"
#include "train/samples.h"

namespace nihilo::python {

/// How positions of one family of games become the inputs of one architecture.
class Encoder {
public:
    Encoder(const Rules& rules, const Architecture& architecture);

    const Rules& rules() const { return rules_; }
    int input_count() const { return map_.inputs(); }
    /// The most inputs that are active in one perspective.
    int max_active() const { return map_.max_active(); }
    bool has_attack_inputs() const { return map_.set.attacks; }
    int output_bucket(int pieces) const { return map_.output_bucket(pieces, output_buckets_); }
    /// Appends the mover's active inputs and then the other side's, each padded to `max_active` with -1.
    void append_inputs(std::span<const PieceSquare> piece_squares, KingSquares king_squares, Side mover,
                       std::vector<std::int32_t>& inputs) const;

private:
    const Rules& rules_;
    FeatureMap map_;
    int output_buckets_;
};

/// Its start, moves, scores, the first side's half points, and whether it is a lone position.
using GameTuple =
    std::tuple<std::string, std::vector<std::string>, std::vector<std::optional<int>>, int, bool>;

/// Open files, which any number of threads may read.
class Dataset {
public:
    struct Source {
        const WeightedData* data;
        const DataFile::Block* block;
    };

    /// Takes those of `nihilo train`'s arguments that name the files and choose the targets.
    explicit Dataset(const Arguments& arguments);

    const Rules& rules() const { return files_.rules(); }
    const TrainSettings& settings() const { return settings_; }
    const std::vector<Source>& blocks() const { return blocks_; }
    std::uint64_t position_count() const;
    std::vector<GameTuple> games_of(std::size_t block) const;

private:
    TrainingData files_;
    TrainSettings settings_;
    std::vector<Source> blocks_;
};

struct Batch {
    std::vector<std::int32_t> inputs;
    std::vector<std::int32_t> buckets;
    std::vector<std::uint8_t> movers;
    std::vector<float> targets;
    std::vector<float> scores;
    std::vector<float> results;
};

/// Gives each position that passes the filters exactly once, where the trainer's pool draws them at random.
/// One thread at a time.
class Pass {
public:
    /// Without a split it takes all games, and without a seed it keeps their order.
    Pass(std::shared_ptr<const Dataset> dataset, Encoder encoder, std::optional<Split> split,
         std::optional<std::uint64_t> seed);

    /// Smaller than asked for only at the end.
    Batch next(std::size_t size, StopToken stop);

private:
    void refill(StopToken stop);
    void add_block(const Dataset::Source& source);
    void append(std::uint32_t number, Batch& batch) const;

    std::shared_ptr<const Dataset> dataset_;
    Encoder encoder_;
    std::optional<Split> split_;
    std::optional<Random> random_;
    std::vector<Dataset::Source> unread_;  ///< The next is last.
    std::map<int, Targets> targets_;       ///< By score scale.
    SampleBlock pool_;
    std::vector<Score> scores_;           ///< One for each of the pool's samples.
    std::vector<std::uint32_t> waiting_;  ///< The pool's samples that are still to come. The next is last.
};

}  // namespace nihilo::python
