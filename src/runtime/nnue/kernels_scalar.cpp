// The reference kernels: what every other set must compute, written plainly.
#include <algorithm>

#include "nnue/kernels.h"

namespace nihilo {
namespace {

using Row = Kernels::Row;

void change_rows(std::int16_t* out, Row in, const Row* added, int added_count, const Row* removed,
                 int removed_count, int width) {
    for (int unit = 0; unit < width; ++unit) {
        int sum = in[unit];
        for (int i = 0; i < added_count; ++i) sum += added[i][unit];
        for (int i = 0; i < removed_count; ++i) sum -= removed[i][unit];
        out[unit] = static_cast<std::int16_t>(sum);
    }
}

void move_piece(std::int16_t* out, Row in, Row added, Row removed, int width) {
    for (int unit = 0; unit < width; ++unit) {
        out[unit] = static_cast<std::int16_t>(in[unit] + added[unit] - removed[unit]);
    }
}

void capture_piece(std::int16_t* out, Row in, Row added, Row removed, Row captured, int width) {
    for (int unit = 0; unit < width; ++unit) {
        out[unit] = static_cast<std::int16_t>(in[unit] + added[unit] - removed[unit] - captured[unit]);
    }
}

std::int32_t squared_dot(Row mover, Row other, Row weights, int one, int width) {
    std::uint32_t sum = 0;  // Unsigned, so that it wraps as the vector sums do.
    for (const Row accumulator : {mover, other}) {
        for (int unit = 0; unit < width; ++unit) {
            const int clipped = std::clamp<int>(accumulator[unit], 0, one);
            sum += static_cast<std::uint32_t>(clipped * *weights++ * clipped);
        }
    }
    return static_cast<std::int32_t>(sum);
}

void clip_to_bytes(std::uint8_t* out, Row in, int width) {
    for (int unit = 0; unit < width; ++unit) {
        out[unit] = static_cast<std::uint8_t>(std::clamp<int>(in[unit], 0, 127));
    }
}

void multiply(std::int32_t* out, const std::uint8_t* in, const std::int8_t* rows, int stride, int count) {
    for (int row = 0; row < count; ++row) {
        out[row] = 0;
        for (int i = 0; i < stride; ++i) out[row] += in[i] * rows[row * stride + i];
    }
}

int multiply_pairs(std::uint8_t* products, std::uint16_t* groups, Row mover, Row other, int width) {
    constexpr int block = Kernels::pair_block;
    for (int input = 0; input < width; ++input) {
        const Row unit = (input % 2 == 0 ? mover : other) + input / block * block + input % block / 2;
        const int product = std::clamp<int>(unit[0], 0, 255) * std::clamp<int>(unit[block / 2], 0, 255);
        products[input] = static_cast<std::uint8_t>(product >> 9);
    }
    int count = 0;
    for (int group = 0; group < width / 4; ++group) {
        const std::uint8_t* four = products + 4 * group;
        if ((four[0] | four[1] | four[2] | four[3]) != 0) groups[count++] = static_cast<std::uint16_t>(group);
    }
    std::fill_n(groups + count, 4, static_cast<std::uint16_t>(width / 4));
    return count;
}

void sparse_strip(std::int32_t* units, const std::uint8_t* products, const std::uint16_t* groups, int count,
                  const std::int8_t* weights, const std::int32_t* biases) {
    for (int output = 0; output < Kernels::strip; ++output) {
        std::uint32_t sum = biases[output];
        for (const int group : std::span(groups, count)) {
            for (int i = 0; i < 4; ++i)
                sum += products[4 * group + i] * weights[4 * (group * Kernels::strip + output) + i];
        }
        const int unit = std::clamp(static_cast<std::int32_t>(sum), 0, 8192);
        units[output] = unit | (unit * unit >> 13) << 16;
    }
}

std::int32_t last_layers(const std::int32_t* units, int count, Row weights, const std::int32_t* biases,
                         Row output_weights, int outputs) {
    constexpr int strip = Kernels::strip;
    std::uint32_t total = 0;
    for (int output = 0; output < outputs; ++output) {
        std::uint32_t sum = biases[output];
        for (int unit = 0; unit < count; ++unit) {
            const Row two = weights + 2 * ((output / strip * count + unit) * strip + output % strip);
            sum += (units[unit] & 0xFFFF) * two[0] + (units[unit] >> 16) * two[1];
        }
        total += std::clamp(static_cast<std::int32_t>(sum) >> 10, 0, 8192) * output_weights[output];
    }
    return static_cast<std::int32_t>(total);
}

}  // namespace

const Kernels scalar_kernels{"scalar",      1,        move_piece,     capture_piece, change_rows, squared_dot,
                             clip_to_bytes, multiply, multiply_pairs, sparse_strip,  last_layers};

}  // namespace nihilo
