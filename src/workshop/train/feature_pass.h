// One thread's forward and backward pass through the feature transformer, where nearly all the work is.
//
// The first time that a batch uses a row, the row gets a slot: an int16 copy, rounded as the exported
// network will have it, and a gradient. So a batch costs only the rows that it touches.
//
// Both directions are sums of int16 rows, one slice of the units at a time. Forwards, each perspective's
// accumulator sums the weights of its active inputs. Backwards, each input sums the deltas (the accumulators'
// gradients) of the perspectives in which it is active, in groups of fixed size. That makes one store for
// sixteen loads, and no branch that depends on the data.
#pragma once

#include <hwy/aligned_allocator.h>

#include "train/model.h"
#include "train/samples.h"
#include "train/vector_loops.h"

namespace nihilo {

/// The most positions that go through the network at once.
inline constexpr int chunk_positions = 1024;

class FeaturePass {
public:
    /// `batch_positions` bounds the positions from one `start_batch` to the next.
    FeaturePass(const Model& model, int batch_positions);

    /// Forgets the gradients, and the copies of the weights.
    void start_batch();

    /// Lists the inputs of a chunk, for the calls below.
    void load(std::span<const Sample> samples);
    int slices() const { return model_.padded_width() / slice_units; }
    /// Computes and returns `sums(slice)`.
    const std::int16_t* forward(int slice);
    /// The accumulators, by perspective, then unit of the slice.
    const std::int16_t* sums(int slice) const { return &sums_[slice * slice_of_perspectives]; }
    /// Where the head puts the gradient of one slice of `sums`, before it calls `backward`.
    std::int16_t* deltas() { return deltas_.data(); }
    /// `scales` is the worth of a delta of 1, for each unit of the slice.
    void backward(int slice, const float* scales);

    /// Gives the factoriser's rows their gradients.
    void finish_batch();
    /// Null if the batch did not touch the row.
    const float* gradient(int row) const {
        return slots_[row] == no_slot ? nullptr : &gradients_[slots_[row] * gradient_stride_];
    }

private:
    static constexpr std::uint32_t no_slot = ~0U;
    static constexpr int chunk_perspectives = 2 * chunk_positions;
    static constexpr int slice_of_perspectives = chunk_perspectives * slice_units;
    static_assert(slice_of_perspectives / member_step <= 65535, "a group's members are 16-bit offsets");

    template <class T>
    using RawArray = decltype(hwy::AllocateAligned<T>(0));

    struct Cursor {
        std::uint32_t next_member;  ///< In `members_`. At a multiple of the group size, it needs a new group.
        std::uint32_t weights;      ///< An offset into a slice of `weights_`.
    };

    std::uint32_t add_slot(int row);
    void copy_weights(int row, std::uint32_t slot);
    void close_groups();
    std::uint32_t open_group(std::size_t row);
    void list_rows(std::span<const Sample> samples);
    void order_groups();

    const Model& model_;
    const VectorLoops& loops_ = vector_loops();

    // For the batch. The large arrays are not initialised, so that slots never used take no memory.
    std::size_t slot_capacity_;
    std::size_t gradient_stride_;
    std::vector<std::uint32_t> slots_;  ///< By row.
    std::vector<int> rows_;             ///< By slot.
    RawArray<std::int16_t> weights_;    ///< By slice, slot, then unit.
    RawArray<float> gradients_;         ///< By slot, then unit.

    // For the chunk.
    int perspectives_ = 0;
    /// Offsets into a slice of `weights_`: each perspective's rows in turn.
    std::vector<std::uint32_t> entries_;
    std::vector<std::uint32_t> starts_;  ///< By perspective: its first in `entries_`.
    AlignedVector<std::int16_t> sums_;
    AlignedVector<std::int16_t> deltas_;  ///< By perspective, and then zeros that pad the groups.
    int group_count_ = 0;
    std::vector<std::uint16_t> members_;  ///< By group: offsets into `deltas_`.
    std::vector<Group> groups_as_opened_;
    std::vector<Group> groups_;    ///< In the order of their work.
    std::vector<Cursor> cursors_;  ///< By row.
};

}  // namespace nihilo
