// The trainer's inner loops, compiled once for each instruction set and chosen at run time.
//
// Each position has two perspectives, each with its accumulator: number 2p is the mover's in position p, and
// 2p + 1 the other side's. A loop over a slice sees `slice_units` int16s for each perspective, or for each
// feature row. Every pointer to a row is aligned to a cache line.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nihilo {

/// Gradients of accumulators are summed in groups of this many, in 16 bits.
inline constexpr int group_size = 16;
/// So each is scaled to be at most this.
inline constexpr int largest_delta = 32767 / group_size;
/// A group's members are offsets in steps of this many int16s: the largest that addressing scales for free.
inline constexpr int member_step = 4;
/// `sum_groups` reads so many groups beyond the last, to fetch gradients before they are needed.
inline constexpr int group_look_ahead = 16;
/// The SCReLU head's weights are int16s with this as 1.0.
inline constexpr int fine_weight_one = 16384;

/// Up to `group_size` of the perspectives in which one input is active.
struct Group {
    std::uint32_t first_member;
    std::uint32_t gradient;  ///< The offset of the row's.
};

struct AdamStep {
    float beta1;
    float beta2;
    float rate;  ///< With the correction for the row's age.
    float kept;  ///< What weight decay leaves of a weight.
    float limit;
};

/// A matrix that is read one element at a time, so it may be transposed.
struct Strided {
    const float* values;
    int row_stride;
    int column_stride;
};

struct VectorLoops {
    /// Rounds own + shared into a row of each slice. `shared` may be null.
    void (*quantise_row)(const float* own, const float* shared, int units, float one, float limit,
                         std::int16_t* out, std::size_t slice_stride);
    /// A perspective's sum is of the rows at `offsets`, from starts[perspective] to starts[perspective + 1].
    /// Meanwhile it fetches the start of `next_rows` into the cache.
    void (*sum_rows)(const std::int16_t* rows, const std::int16_t* next_rows, const std::uint32_t* offsets,
                     const std::uint32_t* starts, int perspectives, std::int16_t* sums);
    /// For each group, adds `scales` times the sum of its members' deltas to its gradient.
    void (*sum_groups)(const std::int16_t* deltas, const std::uint16_t* members, const Group* groups,
                       int count, const float* scales, float* gradients);

    /// Adds, for each position, the sum of clamp(x, 0, 255)^2 * weight / 256 over its two perspectives.
    void (*squared_forward)(const std::int16_t* sums, int positions, const std::int16_t* weights,
                            float* totals);
    /// With a = clamp(x, 0, 255) / 256 and e = error / 32768: deltas = e * a * weight where x is below 255,
    /// and squares = the sum over the positions of 32768 * e * a^2.
    void (*squared_backward)(const std::int16_t* sums, int positions, const std::int16_t* errors,
                             const std::int16_t* weights, std::int16_t* deltas, std::int32_t* squares);

    /// out = clamp(x / one, 0, 1), with perspectives `stride` floats apart.
    void (*clip_to_floats)(const std::int16_t* sums, int perspectives, int one, float* out, int stride);
    /// Rounds the gradients of the sums that are not clipped, and gives the worth of 1 in each unit.
    void (*floats_to_deltas)(const std::int16_t* sums, int perspectives, int one, const float* gradients,
                             int stride, std::int16_t* deltas, float* scales);
    /// The pairwise head's products, as floats: for each position the mover's 32, and then the other side's.
    void (*pair_products)(const std::int16_t* sums, int positions, float* products);
    /// From the gradients of those products to the deltas of the sums, where 1 is worth the unit's scale.
    void (*pair_deltas)(const std::int16_t* sums, int positions, const float* gradients, const float* scales,
                        std::int16_t* deltas);
    /// out += left * right, where `right` is `inner` by `columns`, and `out` is `rows` by `columns`.
    void (*multiply_add)(Strided left, const float* right, float* out, int rows, int inner, int columns);

    /// One step of AdamW on the sum of `parts` gradients, then clipping.
    void (*adam)(const AdamStep& step, const float* const* gradients, int parts, float* weights, float* means,
                 float* variances, int count);
    /// weights += the three steps, then clipping.
    void (*add_steps)(float* weights, const float* first, const float* second, const float* third,
                      float limit, int count);
};

/// For the best instruction set that this processor has.
const VectorLoops& vector_loops();

}  // namespace nihilo
