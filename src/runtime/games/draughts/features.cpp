#include "games/draughts/features.h"

namespace nihilo::draughts {
namespace {

/// The input of every piece-square for one viewer.
std::vector<std::int16_t> perspective_table(const Grid& grid, Side viewer, bool mirrored) {
    std::vector<std::int16_t> table(4 * grid.count);
    for (const Square square : EachSquare{grid.squares}) {
        Square seen = grid.seen_by(viewer, square);
        if (mirrored) seen = grid.square_at(grid.files - 1 - grid.file_of(seen), grid.rank_of(seen));
        for (const Side side : both_sides) {
            const Side role = side == viewer ? Side::first : Side::second;
            for (const bool king : {false, true}) {
                table[piece_square_of(grid, side, king, square)] =
                    static_cast<std::int16_t>(piece_square_of(grid, role, king, seen));
            }
        }
    }
    return table;
}

}  // namespace

Result<FeatureMap> make_feature_map(const Variant& variant, const FeatureSet& set) {
    const Grid& grid = variant.grid;
    const std::string advice = grid.has_mirror() ? "use psq or psqhm" : "use psq";
    const bool mirrors = set.family == FeatureFamily::psqhm;
    if ((set.family != FeatureFamily::psq && !mirrors) || set.king_buckets != 1 || !set.bucket_map.empty()) {
        return Error{"features: draughts has no single king to choose a bucket; " + advice};
    }
    if (mirrors && !grid.has_mirror()) {
        return Error{"features: a mirror would put the dark squares on light ones; " + advice};
    }
    FeatureMap map{.set = set, .bucket_size = 4 * grid.count, .max_pieces = 2 * variant.pieces_per_side};
    for (int row = 0; row < map.bucket_size; row += grid.count) map.planes.push_back(row);
    map.squares.resize(grid.count);
    for (const Square square : EachSquare{grid.squares}) {
        map.squares[grid.ordinal(square)] = {grid.file_of(square), grid.rank_of(square)};
    }
    for (const Side viewer : both_sides) {
        for (int king_square = 0; king_square < (grid.has_mirror() ? 2 : 1); ++king_square) {
            if (king_square == 0 || mirrors)
                map.tables.push_back(perspective_table(grid, viewer, king_square == 1));
            map.perspectives[index(viewer)].push_back(
                {.table = static_cast<std::uint16_t>(map.tables.size() - 1)});
        }
    }
    return map;
}

}  // namespace nihilo::draughts
