// These two passes of GCC sum one column of vectors after another, and so spill every row's address.
#if defined(__GNUC__) && !defined(__clang__) && !defined(HWY_TARGET_INCLUDE)
#pragma GCC optimize("no-tree-ter", "no-tree-reassoc")
#endif

#include "train/vector_loops.h"

#include <array>

#include "train/model.h"

// On x86 this leaves AVX-512, AVX2 and SSSE3. Vectors of unknown size cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "train/vector_loops.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nihilo::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> floats;
constexpr hn::Rebind<std::int32_t, decltype(floats)> ints;
constexpr hn::Rebind<std::int16_t, decltype(floats)> half_shorts;
constexpr hn::Repartition<std::int16_t, decltype(floats)> shorts;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Shorts = hn::Vec<decltype(shorts)>;

constexpr int float_lanes = static_cast<int>(hn::MaxLanes(floats));
constexpr int short_lanes = 2 * float_lanes;
constexpr int perspective_look_ahead = 16;
constexpr int slice_pairs = slice_units / 2;
constexpr int slice_vectors = slice_units / short_lanes;
using Slice = std::array<Shorts, slice_vectors>;

HWY_INLINE Slice load_slice(const std::int16_t* from) {
    Slice slice;
    for (int i = 0; i < slice_vectors; ++i) slice[i] = Load(shorts, from + i * short_lanes);
    return slice;
}

HWY_INLINE void add_slice(Slice& sum, const std::int16_t* from) {
    for (int i = 0; i < slice_vectors; ++i) sum[i] = Add(sum[i], Load(shorts, from + i * short_lanes));
}

template <class T>
HWY_INLINE void prefetch_slice(const T* from) {
    for (std::size_t unit = 0; unit < slice_units; unit += cache_line / sizeof(T)) hwy::Prefetch(from + unit);
}

HWY_INLINE Ints widen(Shorts values, int half) {
    return PromoteTo(ints, half == 0 ? LowerHalf(half_shorts, values) : UpperHalf(half_shorts, values));
}

HWY_INLINE Shorts load_clipped(const std::int16_t* sums) {
    return Clamp(Load(shorts, sums), Zero(shorts), Set(shorts, 255));
}

HWY_INLINE Floats load_as_floats(const std::int16_t* from) {
    return ConvertTo(floats, PromoteTo(ints, Load(half_shorts, from)));
}

HWY_INLINE void store_rounded(Floats values, std::int16_t* to) {
    Store(DemoteTo(half_shorts, NearestInt(values)), half_shorts, to);
}

void quantise_row(const float* own, const float* shared, int units, float one, float limit, std::int16_t* out,
                  std::size_t slice_stride) {
    for (int first = 0; first < units; first += slice_units, out += slice_stride) {
        for (int unit = 0; unit < slice_units; unit += float_lanes) {
            Floats weight = Load(floats, own + first + unit);
            if (shared != nullptr) weight = Add(weight, Load(floats, shared + first + unit));
            store_rounded(Mul(Clamp(weight, Set(floats, -limit), Set(floats, limit)), Set(floats, one)),
                          out + unit);
        }
    }
}

void sum_rows(const std::int16_t* rows, const std::int16_t* next_rows, const std::uint32_t* offsets,
              const std::uint32_t* starts, int perspectives, std::int16_t* sums) {
    for (int perspective = 0; perspective < perspectives; ++perspective, sums += slice_units) {
        prefetch_slice(next_rows + perspective * slice_units);
        prefetch_slice(sums + perspective_look_ahead * slice_units);
        const std::uint32_t* offset = offsets + starts[perspective];
        const std::uint32_t* end = offsets + starts[perspective + 1];
        Slice sum = load_slice(rows + *offset++);
        for (; offset + 4 <= end; offset += 4) {
            Slice part = load_slice(rows + offset[0]);
            for (int i = 1; i < 4; ++i) add_slice(part, rows + offset[i]);
            for (int i = 0; i < slice_vectors; ++i) sum[i] = Add(sum[i], part[i]);
        }
        for (; offset < end; ++offset) add_slice(sum, rows + *offset);
        for (int i = 0; i < slice_vectors; ++i) Store(sum[i], shorts, sums + i * short_lanes);
    }
}

void sum_groups(const std::int16_t* deltas, const std::uint16_t* all_members, const Group* groups, int count,
                const float* scales, float* gradients) {
    for (const Group* group = groups; group < groups + count; ++group) {
        const std::uint16_t* members = all_members + group->first_member;
        hwy::Prefetch(all_members + group[group_look_ahead].first_member);
        prefetch_slice(gradients + group[group_look_ahead].gradient);
        Slice sum = load_slice(deltas + std::size_t{members[0]} * member_step);
        for (int member = 1; member < group_size; ++member)
            add_slice(sum, deltas + std::size_t{members[member]} * member_step);
        float* gradient = gradients + group->gradient;
        for (int i = 0; i < 2 * slice_vectors; ++i) {
            const int unit = i * float_lanes;
            const Floats part = ConvertTo(floats, widen(sum[i / 2], i % 2));
            Store(MulAdd(part, Load(floats, scales + unit), Load(floats, gradient + unit)), floats,
                  gradient + unit);
        }
    }
}

void squared_forward(const std::int16_t* sums, int positions, const std::int16_t* weights, float* totals) {
    for (int position = 0; position < positions; ++position, sums += 2 * slice_units) {
        Ints total = Zero(ints);
        Ints odd_total = Zero(ints);
        for (int unit = 0; unit < 2 * slice_units; unit += short_lanes) {
            const Shorts clipped = load_clipped(sums + unit);
            const Shorts weighted = MulFixedPoint15(hn::ShiftLeft<7>(clipped), Load(shorts, weights + unit));
            total = ReorderWidenMulAccumulate(ints, weighted, clipped, total, odd_total);
        }
        totals[position] +=
            static_cast<float>(GetLane(SumOfLanes(ints, RearrangeToOddPlusEven(total, odd_total))));
    }
}

void squared_backward(const std::int16_t* sums, int positions, const std::int16_t* errors,
                      const std::int16_t* weights, std::int16_t* deltas, std::int32_t* squares) {
    constexpr int vectors = 2 * slice_vectors;
    std::array<Ints, 2 * vectors> totals;
    for (Ints& total : totals) total = Zero(ints);
    for (int position = 0; position < positions;
         ++position, sums += 2 * slice_units, deltas += 2 * slice_units) {
        for (int perspective = 0; perspective < 2; ++perspective)
            prefetch_slice(sums + (perspective_look_ahead + perspective) * slice_units);
        const Shorts error = Set(shorts, errors[position]);
        for (int i = 0; i < vectors; ++i) {
            const Shorts sum = Load(shorts, sums + i * short_lanes);
            const Shorts activation = hn::ShiftLeft<7>(Clamp(sum, Zero(shorts), Set(shorts, 255)));
            const Shorts product = MulFixedPoint15(activation, error);
            const Shorts delta = MulFixedPoint15(product, Load(shorts, weights + i * short_lanes));
            Store(IfThenElseZero(Lt(sum, Set(shorts, 255)), delta), shorts, deltas + i * short_lanes);
            const Shorts square = MulFixedPoint15(product, activation);
            for (int half = 0; half < 2; ++half)
                totals[2 * i + half] = Add(totals[2 * i + half], widen(square, half));
        }
    }
    for (int i = 0; i < 2 * vectors; ++i) StoreU(totals[i], ints, squares + i * float_lanes);
}

void clip_to_floats(const std::int16_t* sums, int perspectives, int one, float* out, int stride) {
    const Floats scale = Set(floats, 1 / static_cast<float>(one));
    for (int perspective = 0; perspective < perspectives; ++perspective, sums += slice_units, out += stride) {
        for (int unit = 0; unit < slice_units; unit += float_lanes) {
            Store(Clamp(Mul(load_as_floats(sums + unit), scale), Zero(floats), Set(floats, 1)), floats,
                  out + unit);
        }
    }
}

void floats_to_deltas(const std::int16_t* sums, int perspectives, int one, const float* gradients, int stride,
                      std::int16_t* deltas, float* scales) {
    for (int unit = 0; unit < slice_units; unit += float_lanes) {
        Floats largest = Set(floats, 1e-20F);
        for (int perspective = 0; perspective < perspectives; ++perspective) {
            largest = Max(largest, Abs(Load(floats, gradients + perspective * stride + unit)));
        }
        Store(Div(largest, Set(floats, largest_delta)), floats, scales + unit);
        const Floats factor = Div(Set(floats, largest_delta), largest);
        for (int perspective = 0; perspective < perspectives; ++perspective) {
            const Floats sum = load_as_floats(sums + perspective * slice_units + unit);
            const auto passes = And(Gt(sum, Zero(floats)), Lt(sum, Set(floats, static_cast<float>(one))));
            const Floats delta = Mul(Load(floats, gradients + perspective * stride + unit), factor);
            store_rounded(IfThenElseZero(passes, delta), deltas + perspective * slice_units + unit);
        }
    }
}

void pair_products(const std::int16_t* sums, int positions, float* products) {
    const hn::RebindToUnsigned<decltype(shorts)> unsigned_shorts;
    const Floats scale = Set(floats, 1.0F / PairwiseHead::product_one);
    for (int perspective = 0; perspective < 2 * positions; ++perspective, sums += slice_units) {
        prefetch_slice(sums + perspective_look_ahead * slice_units);
        for (int pair = 0; pair < slice_pairs; pair += short_lanes) {
            const Shorts whole = Mul(load_clipped(sums + pair), load_clipped(sums + slice_pairs + pair));
            const Shorts product = BitCast(shorts, hn::ShiftRight<9>(BitCast(unsigned_shorts, whole)));
            for (int half = 0; half < 2; ++half, products += float_lanes)
                Store(Mul(ConvertTo(floats, widen(product, half)), scale), floats, products);
        }
    }
}

HWY_INLINE Shorts delta_through_product(Shorts gradient, Shorts unit, Shorts partner) {
    const auto passes = And(Gt(unit, Zero(shorts)), Lt(unit, Set(shorts, 255)));
    return IfThenElseZero(passes, MulFixedPoint15(gradient, hn::ShiftLeft<3>(partner)));
}

void pair_deltas(const std::int16_t* sums, int positions, const float* gradients, const float* scales,
                 std::int16_t* deltas) {
    // A gradient is rounded at sixteen times its scale, which fills 16 bits. The product takes that back.
    const Floats finer = Set(floats, 16.0F * 255 / 256);
    for (int pair = 0; pair < slice_pairs; pair += short_lanes) {
        const Floats low_factor = Div(finer, Load(floats, scales + pair));
        const Floats high_factor = Div(finer, Load(floats, scales + pair + float_lanes));
        for (int perspective = 0; perspective < 2 * positions; ++perspective) {
            const float* from = gradients + perspective * slice_pairs + pair;
            const Ints low = NearestInt(Mul(Load(floats, from), low_factor));
            const Ints high = NearestInt(Mul(Load(floats, from + float_lanes), high_factor));
            const Shorts gradient = Combine(shorts, DemoteTo(half_shorts, high), DemoteTo(half_shorts, low));
            const int at = perspective * slice_units + pair;
            const Shorts a = load_clipped(sums + at);
            const Shorts b = load_clipped(sums + at + slice_pairs);
            Store(delta_through_product(gradient, a, b), shorts, deltas + at);
            Store(delta_through_product(gradient, b, a), shorts, deltas + at + slice_pairs);
        }
    }
}

/// Keeps a tile of the product in registers.
template <int Rows, int Vectors>
HWY_INLINE void multiply_tile(Strided left, const float* right, float* out, int inner, int columns) {
    std::array<Floats, Rows * Vectors> tile;
    for (int i = 0; i < Rows * Vectors; ++i) {
        tile[i] = Load(floats, out + i / Vectors * columns + i % Vectors * float_lanes);
    }
    for (int k = 0; k < inner; ++k, right += columns, left.values += left.column_stride) {
        for (int i = 0; i < Rows * Vectors; ++i) {
            tile[i] = MulAdd(Set(floats, left.values[i / Vectors * left.row_stride]),
                             Load(floats, right + i % Vectors * float_lanes), tile[i]);
        }
    }
    for (int i = 0; i < Rows * Vectors; ++i) {
        Store(tile[i], floats, out + i / Vectors * columns + i % Vectors * float_lanes);
    }
}

template <int Vectors>
void multiply_strip(Strided left, const float* right, float* out, int rows, int inner, int columns) {
    constexpr int tile_rows = 8 / Vectors;
    while (rows > 0) {
        const int done = rows >= tile_rows ? tile_rows : 1;
        if (done == tile_rows) {
            multiply_tile<tile_rows, Vectors>(left, right, out, inner, columns);
        } else {
            multiply_tile<1, Vectors>(left, right, out, inner, columns);
        }
        left.values += done * left.row_stride;
        out += done * columns;
        rows -= done;
    }
}

void multiply_add(Strided left, const float* right, float* out, int rows, int inner, int columns) {
    int column = 0;
    for (; column + 2 * float_lanes <= columns; column += 2 * float_lanes) {
        multiply_strip<2>(left, right + column, out + column, rows, inner, columns);
    }
    if (column < columns) multiply_strip<1>(left, right + column, out + column, rows, inner, columns);
}

void adam(const AdamStep& step, const float* const* gradients, int parts, float* weights, float* means,
          float* variances, int count) {
    // Adam's epsilon goes into the variance, and a vanishing mean becomes zero. So neither is ever
    // subnormal, which some processors are very slow at.
    const Floats epsilon_squared = Set(floats, 1e-18F);
    const Floats vanishing = Set(floats, 1e-25F);
    const Floats mean_share = Set(floats, 1 - step.beta1);
    const Floats variance_share = Set(floats, 1 - step.beta2);
    const Floats rate = Set(floats, step.rate);
    const Floats kept = Set(floats, step.kept);
    const Floats limit = Set(floats, step.limit);
    for (int i = 0; i < count; i += float_lanes) {
        Floats gradient = Load(floats, gradients[0] + i);
        for (int part = 1; part < parts; ++part) gradient = Add(gradient, Load(floats, gradients[part] + i));
        Floats mean = Load(floats, means + i);
        mean = MulAdd(Sub(gradient, mean), mean_share, mean);
        mean = IfThenZeroElse(Lt(Abs(mean), vanishing), mean);
        Floats variance = Load(floats, variances + i);
        variance =
            MulAdd(Sub(MulAdd(gradient, gradient, epsilon_squared), variance), variance_share, variance);
        variance = Max(variance, vanishing);
        const Floats weight = NegMulAdd(Mul(mean, rate), ApproximateReciprocalSqrt(variance),
                                        Mul(Load(floats, weights + i), kept));
        Store(mean, floats, means + i);
        Store(variance, floats, variances + i);
        Store(Clamp(weight, Neg(limit), limit), floats, weights + i);
    }
}

void add_steps(float* weights, const float* first, const float* second, const float* third, float limit,
               int count) {
    const Floats top = Set(floats, limit);
    for (int i = 0; i < count; i += float_lanes) {
        const Floats step =
            Add(Add(Load(floats, first + i), Load(floats, second + i)), Load(floats, third + i));
        Store(Clamp(Add(Load(floats, weights + i), step), Neg(top), top), floats, weights + i);
    }
}

const VectorLoops* loops() {
    static constexpr VectorLoops all{
        quantise_row,   sum_rows,         sum_groups,    squared_forward, squared_backward,
        clip_to_floats, floats_to_deltas, pair_products, pair_deltas,     multiply_add,
        adam,           add_steps};
    return &all;
}

}  // namespace
}  // namespace nihilo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nihilo {

HWY_EXPORT(loops);

const VectorLoops& vector_loops() {
    return *HWY_DYNAMIC_DISPATCH(loops)();
}

}  // namespace nihilo
#endif
