// Streams data of any size through bounded memory: draws blocks at random, replays them on all threads,
// and shuffles their positions together.
#pragma once

#include <functional>
#include <map>
#include <queue>

#include "system/errors.h"
#include "system/monitor.h"
#include "train/samples.h"

namespace nihilo {

/// The filters leave nothing of the data.
class NoPositions : public InputError {
public:
    using InputError::InputError;
};

/// What it hands out depends on the data, the settings and the random stream, but not on the threads.
class SamplePool {
public:
    /// Outlives a pool, so that the next one need not replay the same blocks. Results never depend on it.
    struct Storage {
        std::map<Path, std::vector<ReplayedBlock>> files;
        std::vector<Sample> samples;
    };

    struct Order {
        Split split = Split::training;
        std::uint64_t total = 0;  ///< The samples to hand out in all.
        Random random{0};
        int max_listed = 0;  ///< The piece-squares and attack facts of one sample.
        StopToken stop;
        bool attacks = false;  ///< Samples have their attack facts.
    };

    /// Training passes over the data as often as that takes, and throws NoPositions if nothing in it is
    /// usable. Validation ends after one pass.
    SamplePool(std::span<const WeightedData> data, const TrainSettings& settings, const Order& order,
               Storage& storage);

    /// The next poolful, valid until the next call. Empty at the end.
    std::span<const Sample> next();

private:
    struct Source {
        const WeightedData* data;
        const DataFile::Block* block;
        double weight;
        ReplayedBlock* replayed;
        int draws = 0;
        bool current = false;  ///< `replayed` has been checked against the file, and is still there.
        bool barren = false;   ///< The filters leave nothing of it.
    };
    /// A block's draw number n falls at a random time from n / weight to (n + 1) / weight. So blocks are
    /// drawn in proportion to their weights, and among equals without replacement.
    using Draw = std::pair<double, std::size_t>;

    void adopt_storage(std::span<const WeightedData> data);
    void schedule(std::size_t source);
    void add_blocks(std::uint64_t wanted);
    void replay(std::span<Source* const> sources);
    void keep_or_release(ReplayedBlock& block);

    const TrainSettings& settings_;
    Split split_;
    bool attacks_;
    std::uint64_t remaining_;
    Random random_;
    StopToken stop_;
    Storage& storage_;
    std::uint64_t capacity_ = 0;
    std::uint64_t stored_positions_ = 0;
    std::uint64_t spare_bytes_ = 0;  ///< What the memory limit leaves for blocks outside the pool.
    std::vector<Source> sources_;
    std::vector<Source*> newcomers_;  ///< Brought into memory for this poolful.
    std::priority_queue<Draw, std::vector<Draw>, std::greater<>> draws_;
};

/// Calls `visit` for each block that may be drawn. Data that the settings cannot use is an InputError.
void for_each_block(std::span<const WeightedData> data, const TrainSettings& settings,
                    const std::function<void(const WeightedData&, const DataFile::Block&)>& visit);

}  // namespace nihilo
