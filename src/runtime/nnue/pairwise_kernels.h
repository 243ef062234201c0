// The pairwise head's kernels, over the vector type of vector_kernels.h and under the same rule. Shifts and
// 32-bit comparisons are the compiler's own vector operators, which need no code for each instruction set.
#pragma once

#include "nnue/kernels.h"

namespace nihilo {

template <class Lane, int Bytes>
struct VectorOf {
    // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias of a template's parameter.
    typedef Lane Type __attribute__((vector_size(Bytes)));
};

/// For each four bits, the places of those that are set, in 16 bits each.
inline constexpr std::uint64_t places_of_bits[16] = {  // NOLINT(modernize-avoid-c-arrays): see the rule.
    0x0, 0x0,      0x1,      0x1'0000,      0x2,      0x2'0000,      0x2'0001,      0x2'0001'0000,
    0x3, 0x3'0000, 0x3'0001, 0x3'0001'0000, 0x3'0002, 0x3'0002'0000, 0x3'0002'0001, 0x3'0002'0001'0000};

/// V also has pair_products (16 x 16 bits into 32, lane by lane) and positive_sums (a bit for each lane).
template <class V>
class PairwiseKernels {
    using Row = Kernels::Row;
    using Register = typename V::Register;
    using Ints = typename VectorOf<std::int32_t, sizeof(Register)>::Type;
    using Shorts = typename VectorOf<std::uint16_t, sizeof(Register)>::Type;
    using HalfShorts = typename VectorOf<std::int16_t, sizeof(Register) / 2>::Type;

    static constexpr int int_lanes = V::lanes / 2;
    static constexpr int strip_registers = Kernels::strip / int_lanes;

    template <class To, class From>
    static To as(From value) {
        return __builtin_bit_cast(To, value);
    }
    template <class Value>
    static Value read(const void* from) {
        Value value;
        __builtin_memcpy(&value, from, sizeof value);
        return value;
    }
    static Register repeat(const void* four_bytes) {
        return as<Register>(Ints{} + read<std::int32_t>(four_bytes));
    }
    static Ints clip(Ints sums) {
        const Ints top = Ints{} + 8192;
        sums = sums > Ints{} ? sums : Ints{};
        return sums < top ? sums : top;
    }

public:
    static int multiply_pairs(std::uint8_t* products, std::uint16_t* groups, Row mover, Row other,
                              int width) {
        constexpr int pairs = Kernels::pair_block / 2;
        constexpr std::uint64_t four_groups_on = 0x4'0004'0004'0004;
        const Register top = V::splat(255);
        const auto product = [&](Row unit) {
            return as<Shorts>(
                V::multiply(V::clamp(V::load(unit), top), V::clamp(V::load(unit + pairs), top)));
        };
        std::uint16_t* next = groups;
        std::uint64_t first_group = 0;  // Four times over.
        for (int block = 0; block < width; block += Kernels::pair_block) {
            unsigned active = 0;
#pragma GCC unroll 4
            for (int i = 0; i < pairs; i += V::lanes) {
                // The mover's product goes to each lane's low byte, and the other side's to its high one.
                const auto both = as<Register>(product(mover + block + i) >> 9 |
                                               (product(other + block + i) >> 1 & 0x7F00));
                V::store(products + block + 2 * i, both);
                active |= V::positive_sums(both) << i / 2;
            }
            // Four places are always written, and only those that count are kept. So nothing branches.
#pragma GCC unroll 4
            for (int shift = 0; shift < 16; shift += 4, first_group += four_groups_on) {
                const unsigned bits = active >> shift & 15;
                const std::uint64_t listed = first_group + places_of_bits[bits];
                __builtin_memcpy(next, &listed, sizeof listed);
                next += __builtin_popcount(bits);
            }
        }
        __builtin_memcpy(next, &first_group, sizeof first_group);
        return static_cast<int>(next - groups);
    }

    static void sparse_strip(std::int32_t* units, const std::uint8_t* products, const std::uint16_t* groups,
                             int count, const std::int8_t* weights, const std::int32_t* biases) {
        // Four sums hide each other's latency. Where a strip fills fewer, several groups go at once.
        Register sums[4]{};  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 4
        for (int i = 0; i < strip_registers; ++i) sums[i] = V::load(biases + i * int_lanes);
        for (const std::uint16_t* end = groups + count; groups < end; groups += 4 / strip_registers) {
#pragma GCC unroll 4
            for (int i = 0; i < 4; ++i) {
                const std::size_t group = groups[i / strip_registers];
                const std::int8_t* from =
                    weights + 4 * (group * Kernels::strip + i % strip_registers * int_lanes);
                sums[i] = V::add_byte_products(sums[i], repeat(products + 4 * group), V::load(from));
            }
        }
#pragma GCC unroll 4
        for (int i = strip_registers; i < 4; ++i)
            sums[i % strip_registers] = V::add_sums(sums[i % strip_registers], sums[i]);
#pragma GCC unroll 4
        for (int i = 0; i < strip_registers; ++i) {
            const Ints unit = clip(as<Ints>(sums[i]));
            const auto square = as<Ints>(V::pair_products(as<Register>(unit), as<Register>(unit)));
            V::store(units + i * int_lanes, as<Register>(unit | (square >> 13) << 16));
        }
    }

    static std::int32_t last_layers(const std::int32_t* units, int count, Row weights,
                                    const std::int32_t* biases, Row output_weights, int outputs) {
        Register total = V::zero();
        for (int output = 0; output < outputs; output += Kernels::strip) {
            Register sums[strip_registers];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 4
            for (int i = 0; i < strip_registers; ++i) sums[i] = V::load(biases + output + i * int_lanes);
#pragma GCC unroll 4
            for (int unit = 0; unit < count; ++unit) {
#pragma GCC unroll 4
                for (int i = 0; i < strip_registers; ++i, weights += V::lanes)
                    sums[i] = V::add_sums(sums[i], V::pair_products(repeat(units + unit), V::load(weights)));
            }
#pragma GCC unroll 4
            for (int i = 0; i < strip_registers; ++i) {
                const auto narrow = read<HalfShorts>(output_weights + output + i * int_lanes);
                // A unit's high half is zero, so that of its weight does not count.
                total = V::add_pair_products(total, as<Register>(clip(as<Ints>(sums[i]) >> 10)),
                                             as<Register>(__builtin_convertvector(narrow, Ints)));
            }
        }
        return V::total(total);
    }
};

}  // namespace nihilo
