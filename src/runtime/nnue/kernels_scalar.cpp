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

}  // namespace

const Kernels scalar_kernels{"scalar",    1,           move_piece,    capture_piece,
                             change_rows, squared_dot, clip_to_bytes, multiply};

}  // namespace nihilo
