#include "train/pool.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "system/errors.h"
#include "system/machine.h"
#include "system/parallel.h"

namespace nihilo {
namespace {

/// The longest sample, its offset, and its pointer in a growing vector. Up to 40 piece-squares cost the same.
std::uint64_t sample_budget(int max_listed) {
    return 32 + sizeof(PieceSquare) * std::max(max_listed, 40);
}

constexpr std::uint64_t least_pool_batches = 64;

[[noreturn]] void refuse_unusable_data(std::uint64_t stored_positions) {
    if (stored_positions == 0) throw NoPositions("no positions to train on: the data is empty");
    throw NoPositions(fmt::format(
        "no positions to train on: each of the {} in the data is noisy, lacks an ordinary score, comes "
        "before first_ply or is held out for validation. Games without scores need --set "
        "train.target=outcome",
        stored_positions));
}

}  // namespace

SamplePool::SamplePool(std::span<const WeightedData> data, const TrainSettings& settings, const Order& order,
                       Storage& storage)
    : settings_(settings),
      split_(order.split),
      attacks_(order.attacks),
      remaining_(order.total),
      random_(order.random),
      stop_(order.stop),
      storage_(storage) {
    check_settings(settings);
    const std::uint64_t bytes_per_sample = sample_budget(order.max_listed);
    const std::uint64_t batch = settings.batch;
    const std::uint64_t wanted = std::max(settings.pool, least_pool_batches * batch);
    capacity_ = std::clamp(settings.memory / bytes_per_sample, batch, wanted);
    const std::uint64_t pool_bytes = capacity_ * bytes_per_sample;
    if (split_ == Split::training) {
        // Kept blocks only save time, so they may give way to a container's limit without changing results.
        spare_bytes_ = std::min(settings.memory - std::min(settings.memory, pool_bytes), memory_limit() / 4);
    }
    adopt_storage(data);

    std::map<const ReplayedBlock*, std::size_t> numbers;  // A file may be listed twice.
    for_each_block(data, settings, [&](const WeightedData& item, const DataFile::Block& block) {
        ReplayedBlock* replayed = &storage.files[item.file->path()][&block - item.file->blocks().data()];
        const auto [known, added] = numbers.emplace(replayed, sources_.size());
        if (added) sources_.push_back({.data = &item, .block = &block, .weight = 0, .replayed = replayed});
        sources_[known->second].weight += item.weight;
        stored_positions_ += block.positions;
    });
    if (split_ == Split::training && stored_positions_ == 0) refuse_unusable_data(0);
    for (std::size_t source = 0; source < sources_.size(); ++source) schedule(source);
}

/// Forgets the files that are no longer in the data, and what no longer fits.
void SamplePool::adopt_storage(std::span<const WeightedData> data) {
    auto earlier = std::exchange(storage_.files, {});
    for (const WeightedData& item : data) {
        const auto [entry, added] =
            storage_.files.try_emplace(item.file->path(), std::move(earlier[item.file->path()]));
        std::vector<ReplayedBlock>& blocks = entry->second;
        blocks.resize(std::max(blocks.size(), item.file->blocks().size()));
        if (!added) continue;
        for (ReplayedBlock& block : blocks) keep_or_release(block);
    }
}

void SamplePool::keep_or_release(ReplayedBlock& block) {
    if (block.samples.bytes() <= spare_bytes_) {
        spare_bytes_ -= block.samples.bytes();
    } else {
        block = {};
    }
}

void SamplePool::schedule(std::size_t source) {
    const double time = sources_[source].draws++ + static_cast<double>(random_.next() >> 32) * 0x1p-32;
    draws_.emplace(time / sources_[source].weight, source);
}

std::span<const Sample> SamplePool::next() {
    for (Source* source : std::exchange(newcomers_, {})) {
        keep_or_release(*source->replayed);
        source->current = source->replayed->samples.size() > 0;
    }
    std::vector<Sample>& samples = storage_.samples;
    samples.clear();
    // Equal poolfuls, since a small last one would hold few games.
    const std::uint64_t wanted = remaining_ == 0 ? 0 : remaining_ / ((remaining_ - 1) / capacity_ + 1);
    while (samples.size() < wanted && !draws_.empty()) add_blocks(wanted - samples.size());
    if (samples.size() < wanted && split_ == Split::training) refuse_unusable_data(stored_positions_);
    random_.shuffle(samples);
    samples.resize(std::min<std::uint64_t>(samples.size(), remaining_));
    remaining_ -= samples.size();
    return samples;
}

/// Filters make the yield smaller than `wanted`, so the pool overshoots by one block at most.
void SamplePool::add_blocks(std::uint64_t wanted) {
    std::vector<Source*> drawn;
    const std::size_t earlier = newcomers_.size();
    for (std::uint64_t promised = 0; promised < wanted && !draws_.empty();) {
        const std::size_t number = draws_.top().second;
        draws_.pop();
        Source& source = sources_[number];
        if (source.barren) continue;
        if (split_ == Split::training) schedule(number);
        if (!std::exchange(source.current, true)) {
            spare_bytes_ += source.replayed->samples.bytes();  // It counts as part of the pool for now.
            newcomers_.push_back(&source);
        }
        drawn.push_back(&source);
        promised += std::max(source.block->positions, 1U);
    }
    replay(std::span(newcomers_).subspan(earlier));
    for (const Source* source : drawn) {
        const SampleBlock& block = source->replayed->samples;
        for (std::size_t i = 0; i < block.size(); ++i) storage_.samples.push_back(block[i]);
    }
}

void SamplePool::replay(std::span<Source* const> sources) {
    std::atomic<std::size_t> next_source = 0;
    run_threads(static_cast<int>(std::min<std::size_t>(settings_.cores, sources.size())),
                [&](int /*thread*/) {
                    BlockReplayer replayer(settings_, split_, attacks_);
                    for (std::size_t i = next_source++; i < sources.size(); i = next_source++) {
                        stop_.check();
                        Source& source = *sources[i];
                        replayer.update(*source.data, *source.block, *source.replayed);
                        source.barren = source.replayed->samples.size() == 0;
                    }
                });
}

void for_each_block(std::span<const WeightedData> data, const TrainSettings& settings,
                    const std::function<void(const WeightedData&, const DataFile::Block&)>& visit) {
    for (const WeightedData& item : data) {
        if (!std::isfinite(item.weight) || item.weight < 0) {
            throw InputError(fmt::format("{}: its weight is {}, and must be 0 or more",
                                         item.file->path().string(), item.weight));
        }
        if (item.weight == 0) continue;
        for (const DataFile::Block& block : item.file->blocks()) {
            if (block.lone && settings.target == TargetKind::td) {
                throw InputError(item.file->path().string() +
                                 ": TD(lambda) needs whole games, and this file holds lone positions; "
                                 "use the target blend, score or outcome");
            }
            visit(item, block);
        }
    }
}

}  // namespace nihilo
