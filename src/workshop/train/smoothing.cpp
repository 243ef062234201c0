#include "train/smoothing.h"

#include <algorithm>
#include <cstdlib>

namespace nihilo {
namespace {

constexpr double most_neighbours = 8;
/// A longer step could overshoot, and turn a rough pattern into its opposite.
constexpr double largest_share = 0.5;

bool adjacent(FeatureMap::Square one, FeatureMap::Square other) {
    return std::max(std::abs(one.file - other.file), std::abs(one.rank - other.rank)) == 1;
}

}  // namespace

Smoother::Smoother(Model& model, int thread, int threads) : model_(model) {
    const FeatureMap& map = model.map;
    for (int plane = thread; plane < std::ssize(map.planes); plane += threads) {
        first_rows_.push_back(model.plane_row(plane));
        for (int bucket = 0; model.factorised() && bucket < map.buckets; ++bucket) {
            first_rows_.push_back(bucket * map.bucket_size + map.planes[plane]);
        }
    }
    for (const FeatureMap::Square square : map.squares) {
        std::vector<int>& around = neighbours_.emplace_back();
        for (int other = 0; other < std::ssize(map.squares); ++other) {
            if (adjacent(square, map.squares[other])) around.push_back(other);
        }
    }
}

void Smoother::smooth(double share) {
    const auto pull = static_cast<float>(std::min(share, largest_share) / most_neighbours);
    for (const int first_row : first_rows_) smooth_plane(first_row, pull);
}

void Smoother::smooth_plane(int first_row, float pull) {
    Tensor& features = model_.features;
    const int squares = static_cast<int>(neighbours_.size());
    const int width = features.columns;
    before_.assign(features.row(first_row), features.row(first_row) + features.start(squares));
    for (int square = 0; square < squares; ++square) {
        float* row = features.row(first_row + square);
        const float* own = &before_[features.start(square)];
        for (const int neighbour : neighbours_[square]) {
            const float* other = &before_[features.start(neighbour)];
            for (int unit = 0; unit < width; ++unit) row[unit] += pull * (other[unit] - own[unit]);
        }
    }
}

}  // namespace nihilo
