// The kernels, written once over a small vector type. Each instruction set supplies that type in a file
// of its own. Nothing here may call a shared inline function, since the linker could keep this copy of it
// for a processor that cannot run it.
#pragma once

#include "nnue/pairwise_kernels.h"

namespace nihilo {

/// V has `Register` and `lanes` (of 16 bits), and these operations: zero, splat, load, store, add,
/// subtract, clamp, multiply (the low 16 bits), store_bytes (narrowing), add_pair_products (16 x 16 bits
/// into 32, in any lanes), add_byte_products (unsigned x signed 8 bits into 32, lane by lane), and on 32
/// bits add_sums, total and store_totals (those of four registers).
template <class V>
struct VectorKernels {
    using Row = Kernels::Row;
    using Register = typename V::Register;

    static void move_piece(std::int16_t* out, Row in, Row added, Row removed, int width) {
        for (int i = 0; i < width; i += V::lanes) {
            V::store(out + i, V::subtract(V::add(V::load(in + i), V::load(added + i)), V::load(removed + i)));
        }
    }

    static void capture_piece(std::int16_t* out, Row in, Row added, Row removed, Row captured, int width) {
        for (int i = 0; i < width; i += V::lanes) {
            const Register gone = V::add(V::load(removed + i), V::load(captured + i));
            V::store(out + i, V::subtract(V::add(V::load(in + i), V::load(added + i)), gone));
        }
    }

    /// `change_rows` for the units from `i` on, in as many strips of `Count` registers as fit.
    template <int Count>
    static int change_strips(int i, std::int16_t* out, Row in, const Row* added, int added_count,
                             const Row* removed, int removed_count, int width) {
        for (; i + Count * V::lanes <= width; i += Count * V::lanes) {
            Register sums[Count];  // NOLINT(modernize-avoid-c-arrays): std::array drops its alignment.
#pragma GCC unroll 8
            for (int k = 0; k < Count; ++k) sums[k] = V::load(in + i + k * V::lanes);
            for (int row = 0; row < added_count; ++row) {
#pragma GCC unroll 8
                for (int k = 0; k < Count; ++k)
                    sums[k] = V::add(sums[k], V::load(added[row] + i + k * V::lanes));
            }
            for (int row = 0; row < removed_count; ++row) {
#pragma GCC unroll 8
                for (int k = 0; k < Count; ++k)
                    sums[k] = V::subtract(sums[k], V::load(removed[row] + i + k * V::lanes));
            }
#pragma GCC unroll 8
            for (int k = 0; k < Count; ++k) V::store(out + i + k * V::lanes, sums[k]);
        }
        return i;
    }

    // The loops over rows end unpredictably, so wide strips, which need few of them, are quicker.
    static void change_rows(std::int16_t* out, Row in, const Row* added, int added_count, const Row* removed,
                            int removed_count, int width) {
        const int done = change_strips<8>(0, out, in, added, added_count, removed, removed_count, width);
        change_strips<1>(done, out, in, added, added_count, removed, removed_count, width);
    }

    // x * x does not fit 16 bits, but x * weight does. The second x comes in with the widening multiply.
    static std::int32_t squared_dot(Row mover, Row other, Row weights, int one, int width) {
        const Register top = V::splat(one);
        Register mover_sum = V::zero();
        Register other_sum = V::zero();
        for (int i = 0; i < width; i += V::lanes) {
            const Register a = V::clamp(V::load(mover + i), top);
            const Register b = V::clamp(V::load(other + i), top);
            mover_sum = V::add_pair_products(mover_sum, V::multiply(a, V::load(weights + i)), a);
            other_sum = V::add_pair_products(other_sum, V::multiply(b, V::load(weights + width + i)), b);
        }
        return V::total(V::add_sums(mover_sum, other_sum));
    }

    static void clip_to_bytes(std::uint8_t* out, Row in, int width) {
        const Register top = V::splat(127);
        for (int i = 0; i < width; i += V::lanes) V::store_bytes(out + i, V::clamp(V::load(in + i), top));
    }

    static void multiply(std::int32_t* out, const std::uint8_t* in, const std::int8_t* rows, int stride,
                         int count) {
        constexpr int step = 2 * V::lanes;
        int row = 0;
        for (; row + 4 <= count; row += 4, rows += 4 * stride) {  // Four at a time share the loads of `in`.
            Register a = V::zero(), b = a, c = a, d = a;
            for (int i = 0; i < stride; i += step) {
                const Register x = V::load(in + i);
                a = V::add_byte_products(a, x, V::load(rows + i));
                b = V::add_byte_products(b, x, V::load(rows + stride + i));
                c = V::add_byte_products(c, x, V::load(rows + 2 * stride + i));
                d = V::add_byte_products(d, x, V::load(rows + 3 * stride + i));
            }
            V::store_totals(out + row, a, b, c, d);
        }
        for (; row < count; ++row, rows += stride) {
            Register sum = V::zero();
            for (int i = 0; i < stride; i += step) {
                sum = V::add_byte_products(sum, V::load(in + i), V::load(rows + i));
            }
            out[row] = V::total(sum);
        }
    }

    static constexpr Kernels named(const char* name) {
        using Pairwise = PairwiseKernels<V>;
        return {name,
                V::lanes,
                move_piece,
                capture_piece,
                change_rows,
                squared_dot,
                clip_to_bytes,
                multiply,
                Pairwise::multiply_pairs,
                Pairwise::sparse_strip,
                Pairwise::last_layers};
    }
};

}  // namespace nihilo
