#include "train/feature_pass.h"

#include <algorithm>
#include <new>
#include <numeric>

namespace nihilo {

FeaturePass::FeaturePass(const Model& model, int batch_positions)
    : model_(model),
      // Each input may bring a shared row with it.
      slot_capacity_(std::min<std::size_t>(model.features.rows,
                                           std::size_t{4} * model.max_active_rows() * batch_positions)),
      // An odd number of cache lines, or a slice of every row would fall in the same few cache sets.
      gradient_stride_(model.padded_width() + row_step),
      slots_(model.features.rows, no_slot),
      weights_(hwy::AllocateAligned<std::int16_t>(slot_capacity_ * model.padded_width())),
      gradients_(hwy::AllocateAligned<float>(slot_capacity_ * gradient_stride_)),
      entries_(chunk_perspectives * model.max_active_rows()),
      starts_(chunk_perspectives + 1),
      sums_(slices() * slice_of_perspectives),
      deltas_(slice_of_perspectives + slice_units),
      cursors_(model.features.rows) {
    if (!weights_ || !gradients_) throw std::bad_alloc();
    groups_.resize(entries_.size() / group_size + std::min(slot_capacity_, entries_.size()) +
                   group_look_ahead);
    groups_as_opened_.resize(groups_.size());
    members_.resize(groups_.size() * group_size);
}

void FeaturePass::start_batch() {
    close_groups();
    for (const int row : rows_) slots_[row] = no_slot;
    rows_.clear();
}

std::uint32_t FeaturePass::add_slot(int row) {
    std::fill_n(&gradients_[rows_.size() * gradient_stride_], model_.padded_width(), 0.0F);
    slots_[row] = static_cast<std::uint32_t>(rows_.size());
    rows_.push_back(row);
    return slots_[row];
}

void FeaturePass::load(std::span<const Sample> samples) {
    perspectives_ = 2 * static_cast<int>(samples.size());
    close_groups();
    list_rows(samples);
    order_groups();
}

void FeaturePass::close_groups() {
    for (const int row : rows_) cursors_[row].next_member = 0;
    group_count_ = 0;
}

/// Returns the place of its first member. Unused members point at the padding, which is all zeros.
std::uint32_t FeaturePass::open_group(std::size_t row) {
    if (slots_[row] == no_slot) {
        copy_weights(static_cast<int>(row), add_slot(static_cast<int>(row)));
        cursors_[row].weights = slots_[row] * slice_units;
    }
    const auto first = static_cast<std::uint32_t>(group_count_ * group_size);
    groups_as_opened_[group_count_++] = {first, static_cast<std::uint32_t>(slots_[row] * gradient_stride_)};
    std::fill_n(&members_[first], group_size, slice_of_perspectives / member_step);
    return first;
}

/// Lists the rows that each perspective sums, and at the same time the perspectives that sum each row.
void FeaturePass::list_rows(std::span<const Sample> samples) {
    const FeatureMap& map = model_.map;
    Cursor* const cursors = cursors_.data();
    std::uint16_t* const members = members_.data();
    std::uint32_t* entry = entries_.data();
    std::uint32_t* start = starts_.data();
    std::uint16_t member = 0;
    const auto add = [&](std::size_t row) {
        std::uint32_t place = cursors[row].next_member;
        if (place % group_size == 0) [[unlikely]] {
            place = open_group(row);
        }
        members[place] = member;
        cursors[row].next_member = place + 1;
        *entry++ = cursors[row].weights;
    };
    const int bias_row = model_.bias_row();
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[std::min(i + Sample::look_ahead, samples.size() - 1)].prefetch();
        const Sample sample = samples[i];
        const Sample::Header header = sample.header();
        if (model_.architecture.mover_input) add(model_.mover_row());
        for (const Side side : {header.mover, opponent(header.mover)}) {
            add(bias_row);
            const FeatureMap::Perspective perspective =
                map.perspective(side, header.king_squares[index(side)]);
            const std::int16_t* table = map.tables[perspective.table].data();
            const std::size_t first_row = std::size_t{perspective.bucket} * map.bucket_size;
            for (const PieceSquare piece_square : sample.piece_squares()) {
                const std::ptrdiff_t row = table[piece_square];
                if (row >= 0) add(first_row + row);
            }
            *++start = static_cast<std::uint32_t>(entry - entries_.data());
            member += slice_units / member_step;
        }
    }
}

/// A common row's groups each cover a short stretch of perspectives. Taken stretch by stretch, they find
/// their deltas in the first-level cache. The groups that range widely would only disturb that, and come
/// last.
void FeaturePass::order_groups() {
    constexpr int perspective_step = slice_units / member_step;
    constexpr int stretch = 32 * perspective_step;
    constexpr int widest = 384 * perspective_step;
    constexpr int last_bin = chunk_perspectives * perspective_step / stretch + 1;
    const auto bin_of = [&](Group group) {
        const int first = members_[group.first_member];
        const int last = members_[group.first_member + group_size - 1];
        return last - first > widest ? last_bin : (first + last) / (2 * stretch);
    };
    const std::span<const Group> groups(groups_as_opened_.data(), group_count_);
    std::array<int, last_bin + 2> starts{};
    for (const Group group : groups) ++starts[bin_of(group) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Group group : groups) groups_[starts[bin_of(group)]++] = group;
}

void FeaturePass::copy_weights(int row, std::uint32_t slot) {
    const Tensor& features = model_.features;
    const float* shared = model_.has_shared_row(row) ? features.row(model_.shared_row(row)) : nullptr;
    loops_.quantise_row(features.row(row), shared, features.columns,
                        static_cast<float>(model_.quantisation.activation_one), model_.feature_limit(),
                        &weights_[slot * slice_units], slot_capacity_ * slice_units);
}

const std::int16_t* FeaturePass::forward(int slice) {
    const auto rows_of = [&](int number) { return &weights_[number * slot_capacity_ * slice_units]; };
    loops_.sum_rows(rows_of(slice), rows_of((slice + 1) % slices()), entries_.data(), starts_.data(),
                    perspectives_, &sums_[slice * slice_of_perspectives]);
    return sums(slice);
}

void FeaturePass::backward(int slice, const float* scales) {
    loops_.sum_groups(deltas_.data(), members_.data(), groups_.data(), group_count_, scales,
                      &gradients_[slice * slice_units]);
}

void FeaturePass::finish_batch() {
    if (!model_.factorised()) return;
    const int units = model_.padded_width();
    const std::size_t own_slots = rows_.size();
    for (std::size_t slot = 0; slot < own_slots; ++slot) {
        if (!model_.has_shared_row(rows_[slot])) continue;
        const int shared_row = model_.shared_row(rows_[slot]);
        if (slots_[shared_row] == no_slot) add_slot(shared_row);
        const float* own = &gradients_[slot * gradient_stride_];
        float* shared = &gradients_[slots_[shared_row] * gradient_stride_];
        std::transform(own, own + units, shared, shared, std::plus<>());
    }
}

}  // namespace nihilo
