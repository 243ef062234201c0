// The inner loops of inference, once per instruction set. Every set gives exactly the scalar one's
// integers, also where a sum wraps round, so a search visits the same nodes everywhere.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace nihilo {

/// Every pointer is aligned for the set's vectors, and `width` is a multiple of `lanes`.
struct Kernels {
    using Row = const std::int16_t*;

    /// The pairwise head pairs units within blocks of this many.
    static constexpr int pair_block = 64;
    /// It works out this many units of a layer at once.
    static constexpr int strip = 16;

    const char* name;
    int lanes;

    /// out = in + added - removed. A quiet move.
    void (*move_piece)(std::int16_t* out, Row in, Row added, Row removed, int width);
    /// out = in + added - removed - captured.
    void (*capture_piece)(std::int16_t* out, Row in, Row added, Row removed, Row captured, int width);
    /// out = in + every added row - every removed row. `out` may be `in`.
    void (*change_rows)(std::int16_t* out, Row in, const Row* added, int added_count, const Row* removed,
                        int removed_count, int width);
    /// SCReLU: the sum of clamp(x, 0, one)^2 * weight over both accumulators. `weights` has 2 * width values.
    std::int32_t (*squared_dot)(Row mover, Row other, Row weights, int one, int width);
    /// CReLU: out = clamp(in, 0, 127).
    void (*clip_to_bytes)(std::uint8_t* out, Row in, int width);
    /// out[i] = the dot product of `in` and row i. `in` is at most 127, and `stride` a multiple of 64.
    void (*multiply)(std::int32_t* out, const std::uint8_t* in, const std::int8_t* rows, int stride,
                     int count);

    /// The pairwise head's products. It lists the groups of four that are not all zero, and returns their
    /// number. Then it lists the group after the last one four times, which the caller keeps at zero.
    int (*multiply_pairs)(std::uint8_t* products, std::uint16_t* groups, Row mover, Row other, int width);
    /// One strip of its first layer. Each of `units` has a unit in its low half, and its square in the high
    /// one.
    void (*sparse_strip)(std::int32_t* units, const std::uint8_t* products, const std::uint16_t* groups,
                         int count, const std::int8_t* weights, const std::int32_t* biases);
    /// Its second layer, from `count` such units to `outputs`, and then the output without its bias.
    std::int32_t (*last_layers)(const std::int32_t* units, int count, Row weights, const std::int32_t* biases,
                                Row output_weights, int outputs);
};

/// The sets that this processor runs, from the scalar one to the fastest.
std::span<const Kernels* const> available_kernels();

/// Those of them that suit the width, in the same order.
std::vector<const Kernels*> kernels_for(int width);

/// The fastest available set that suits the width.
const Kernels& fastest_kernels(int width);

// Each is defined only where the compiler's target has it, and may run only if it is available.
extern const Kernels scalar_kernels;
extern const Kernels sse_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;
extern const Kernels neon_kernels;
extern const Kernels neon_dot_kernels;
extern const Kernels wasm_kernels;

}  // namespace nihilo
