#include "train/feature_pass.h"

#include <algorithm>
#include <new>

namespace nihilo {

FeaturePass::FeaturePass(const Model& model, int batch_positions)
    : model_(model),
      // Each input may bring a shared row with it.
      slot_capacity_(
          std::min<std::size_t>(model.features.rows, std::size_t{4} * max_view_rows * batch_positions)),
      // An odd number of cache lines, or a slice of every row would fall in the same few cache sets.
      gradient_stride_(model.padded_width() + row_step),
      slots_(model.features.rows, no_slot),
      weights_(hwy::AllocateAligned<std::int16_t>(slot_capacity_ * model.padded_width())),
      gradients_(hwy::AllocateAligned<float>(slot_capacity_ * gradient_stride_)),
      offsets_(chunk_views * max_view_rows),
      starts_(chunk_views + 1),
      sums_(slices() * slice_of_views),
      deltas_(slice_of_views + slice_units),
      cursors_(slot_capacity_) {
    if (!weights_ || !gradients_) throw std::bad_alloc();
    targets_.resize(offsets_.size() / group_size + std::min(slot_capacity_, offsets_.size()) + 1);
    members_.resize(targets_.size() * group_size);
}

void FeaturePass::start_batch() {
    for (const int row : rows_) slots_[row] = no_slot;
    rows_.clear();
}

std::uint32_t FeaturePass::add_slot(int row) {
    slots_[row] = static_cast<std::uint32_t>(rows_.size());
    rows_.push_back(row);
    return slots_[row];
}

void FeaturePass::load(std::span<const Sample> samples) {
    const std::size_t known_slots = rows_.size();
    list_rows(samples);
    copy_weights(known_slots);
    groups_ = -1;
}

void FeaturePass::list_rows(std::span<const Sample> samples) {
    const FeatureMap& map = model_.map;
    const std::uint32_t bias = slot_of(model_.bias_row()) * slice_units;
    std::uint32_t* offset = offsets_.data();
    std::uint32_t* start = starts_.data();
    for (const Sample sample : samples) {
        const Sample::Header header = sample.header();
        for (const Side side : {header.mover, opponent(header.mover)}) {
            *offset++ = bias;
            if (model_.architecture.mover_input && side == header.mover) {
                *offset++ = slot_of(model_.mover_row()) * slice_units;
            }
            const FeatureMap::View view = map.view(side, header.anchors[index(side)]);
            const std::int16_t* table = map.tables[view.table].data();
            const int first_row = view.bucket * map.bucket_size;
            for (const Placement placement : sample.placements()) {
                const int row = table[placement];
                if (row != FeatureMap::unused) *offset++ = slot_of(first_row + row) * slice_units;
            }
            *++start = static_cast<std::uint32_t>(offset - offsets_.data());
        }
    }
    views_ = 2 * static_cast<int>(samples.size());
}

void FeaturePass::copy_weights(std::size_t first_slot) {
    const Tensor& features = model_.features;
    const auto one = static_cast<float>(model_.quantisation.activation_one);
    const float limit = model_.feature_limit();
    for (std::size_t slot = first_slot; slot < rows_.size(); ++slot) {
        const int row = rows_[slot];
        const float* shared = model_.has_shared_row(row) ? features.row(model_.shared_row(row)) : nullptr;
        loops_.quantise_row(features.row(row), shared, features.columns, one, limit,
                            &weights_[slot * slice_units], slot_capacity_ * slice_units);
        std::fill_n(&gradients_[slot * gradient_stride_], features.columns, 0.0F);
    }
}

const std::int16_t* FeaturePass::forward(int slice) {
    loops_.sum_rows(&weights_[slice * slot_capacity_ * slice_units], offsets_.data(), starts_.data(), views_,
                    &sums_[slice * slice_of_views]);
    return sums(slice);
}

/// A row opens a new group whenever its last is full. So a group's members are views close together,
/// which the groups before it have just brought into the first-level cache.
void FeaturePass::form_groups() {
    std::fill_n(cursors_.begin(), rows_.size(), 0);
    const std::size_t most_groups =
        starts_[views_] / group_size + std::min<std::size_t>(rows_.size(), starts_[views_]);
    std::fill_n(members_.begin(), most_groups * group_size, slice_of_views);
    std::uint32_t groups = 0;
    for (int view = 0; view < views_; ++view) {
        const std::uint32_t end = starts_[view + 1];
        for (std::uint32_t entry = starts_[view]; entry < end; ++entry) {
            const std::uint32_t slot = offsets_[entry] / slice_units;
            const bool opens = cursors_[slot] % group_size == 0;
            const std::uint32_t place = opens ? groups * group_size : cursors_[slot];
            targets_[groups] = slot;
            groups += opens ? 1 : 0;
            members_[place] = static_cast<std::uint16_t>(view * slice_units);
            cursors_[slot] = place + 1;
        }
    }
    for (std::uint32_t group = 0; group < groups; ++group) {
        targets_[group] *= static_cast<std::uint32_t>(gradient_stride_);
    }
    groups_ = static_cast<int>(groups);
}

void FeaturePass::backward(int slice, const float* scales) {
    if (groups_ < 0) form_groups();
    loops_.sum_groups(deltas_.data(), members_.data(), targets_.data(), groups_, scales,
                      &gradients_[slice * slice_units]);
}

void FeaturePass::finish_batch() {
    if (!model_.factorised()) return;
    const int units = model_.padded_width();
    const std::size_t own_slots = rows_.size();
    for (std::size_t slot = 0; slot < own_slots; ++slot) {
        if (!model_.has_shared_row(rows_[slot])) continue;
        const int shared_row = model_.shared_row(rows_[slot]);
        const bool fresh = slots_[shared_row] == no_slot;
        const float* own = &gradients_[slot * gradient_stride_];
        float* shared = &gradients_[slot_of(shared_row) * gradient_stride_];
        if (fresh) std::fill_n(shared, units, 0.0F);
        std::transform(own, own + units, shared, shared, std::plus<>());
    }
}

}  // namespace nihilo
