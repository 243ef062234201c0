#include "data/king_buckets.h"

#include <fmt/core.h>

#include <algorithm>

namespace nihilo {
namespace {

int last_file(const FeatureMap& map) {
    return std::ranges::max(map.squares, {}, &FeatureMap::Square::file).file;
}

/// The squares that the short form of a list gives, a centre file included.
std::vector<int> lower_half(const FeatureMap& map) {
    const int last = last_file(map);
    std::vector<int> half;
    for (int square = 0; square < std::ssize(map.squares); ++square) {
        if (2 * map.squares[square].file <= last) half.push_back(square);
    }
    return half;
}

/// A list in the short form, for every square.
std::vector<int> unfolded(std::span<const int> list, const FeatureMap& map) {
    const std::vector<int> half = lower_half(map);
    const int last = last_file(map);
    std::vector<int> whole;
    for (const FeatureMap::Square square : map.squares) {
        const auto twin = std::ranges::find_if(half, [&](int other) {
            return map.squares[other].rank == square.rank &&
                   map.squares[other].file == std::min(square.file, last - square.file);
        });
        if (twin != half.end()) whole.push_back(list[twin - half.begin()]);
    }
    return whole;
}

}  // namespace

Result<Architecture> with_king_buckets(Architecture architecture, std::span<const int> list,
                                       const Rules& rules) {
    if (list.empty()) return architecture;
    const Result<FeatureMap> plain = rules.feature_map({});
    if (!plain || plain->king_piece_squares[0] < 0)
        return Error{fmt::format("{} has no king to choose a bucket", rules.info().name)};
    const std::size_t half = lower_half(*plain).size();
    if (list.size() != half && list.size() != plain->squares.size()) {
        return Error{fmt::format("the map has {} numbers, and needs {}, or {} for half of the board",
                                 list.size(), plain->squares.size(), half)};
    }
    FeatureSet& features = architecture.features;
    if (const int buckets = std::ranges::max(list) + 1; buckets != features.king_buckets) {
        return Error{fmt::format("the map has {} king buckets, counted from 0, and the name {} asks for {}",
                                 buckets, to_string(architecture), features.king_buckets)};
    }
    for (int bucket = 0; bucket < features.king_buckets; ++bucket) {
        if (std::ranges::find(list, bucket) == list.end())
            return Error{fmt::format("the map puts no square in bucket {}", bucket)};
    }
    if (features.king_buckets == 1) return architecture;
    const std::vector<int> whole =
        list.size() == half ? unfolded(list, *plain) : std::vector<int>(list.begin(), list.end());
    features.bucket_map.assign(whole.begin(), whole.end());
    if (const Result<FeatureMap> map = rules.feature_map(features); !map) return map.error();
    return architecture;
}

std::vector<int> king_bucket_list(const FeatureMap& map) {
    const std::vector<std::uint8_t>& buckets = map.set.bucket_map;
    if (buckets.empty() || map.set.family == FeatureFamily::psq) return {buckets.begin(), buckets.end()};
    std::vector<int> list;
    for (const int square : lower_half(map)) list.push_back(buckets[square]);
    return list;
}

bool describes(const Architecture& wanted, const Architecture& own) {
    const std::vector<std::uint8_t>& map = wanted.features.bucket_map;
    return to_string(wanted) == to_string(own) && (map.empty() || map == own.features.bucket_map);
}

}  // namespace nihilo
