// Streams data of any size through bounded memory: draws blocks at random, replays them on all threads,
// and shuffles their positions together.
#pragma once

#include <queue>

#include "train/samples.h"

namespace nihilo {

/// What it hands out depends on the data, the settings and the random stream, but not on the threads.
class SamplePool {
public:
    /// Memory that outlives a pool, because fresh pages cost about as much as filling them.
    struct Storage {
        std::vector<SampleBlock> spare_blocks;
        std::vector<Sample> samples;
    };

    /// Hands out `total` samples in all. Training passes over the data as often as that takes, and throws
    /// an InputError if nothing in it is usable. Validation ends after one pass.
    SamplePool(std::span<const WeightedData> data, const TrainSettings& settings, Split split,
               std::uint64_t total, Random random, Storage& storage);

    /// The next poolful, valid until the next call. Empty at the end.
    std::span<const Sample> next();

private:
    struct Source {
        const DataFile* file;
        const DataFile::Block* block;
        double weight;
        int draws = 0;
        bool replayed = false;
        bool barren = false;  ///< The filters leave nothing of it.
        SampleBlock samples;
    };
    /// A block's draw number n falls at a random time from n / weight to (n + 1) / weight. So blocks are
    /// drawn in proportion to their weights, and among equals without replacement.
    using Draw = std::pair<double, std::size_t>;

    void schedule(std::size_t source);
    void add_blocks(std::uint64_t wanted);
    void replay(std::span<Source* const> sources);
    void release_blocks();

    const TrainSettings& settings_;
    Split split_;
    std::uint64_t remaining_;
    Random random_;
    Storage& storage_;
    std::uint64_t capacity_ = 0;
    std::uint64_t stored_positions_ = 0;
    bool keeps_blocks_ = false;  ///< All the data fits, and will be needed again.
    std::vector<Source> sources_;
    std::vector<Source*> replayed_;
    std::priority_queue<Draw, std::vector<Draw>, std::greater<>> draws_;
};

/// The training positions that pass the filters, in the files of positive weight: one epoch. It is exact
/// up to about half a million positions, and beyond that estimated from so many. 0 only if there is none.
std::uint64_t trainable_positions(std::span<const WeightedData> data, const TrainSettings& settings);

}  // namespace nihilo
