#include "games/chess/features.h"

#include <algorithm>
#include <bit>

#include "games/chess/attack_facts.h"

namespace nihilo::chess {
namespace {

constexpr int every_king_square = 32;

/// For a king as its own side sees it, mirrored onto files e to h. Each doubling splits the buckets of the
/// one before, so a network grows from one map to the next without loss.
int usual_bucket(int buckets, Square king_square) {
    const int rank = rank_of(king_square);
    const int from_edge = 7 - file_of(king_square);
    const int inner = from_edge / 2;
    switch (buckets) {
        case 1: return 0;
        case 2: return std::min(rank / 2, 1);
        case 4: return rank == 0 ? inner : std::min(rank + 1, 3);
        case 8: return rank == 0 ? from_edge : rank == 1 ? 4 + inner : std::min(5 + rank / 2, 7);
        case 16: return rank < 2 ? 4 * rank + from_edge : 2 * (rank < 4 ? rank + 2 : rank / 2 + 4) + inner;
        default: return 4 * (7 - rank) + from_edge;
    }
}

Square mirrored(Square square, bool mirror) {
    return static_cast<Square>(index(square) ^ (mirror ? 7 : 0));
}

/// Which run of 64 inputs a piece uses, or `unused`.
int plane_of(const FeatureSet& set, Kind kind, bool enemy) {
    if (set.family == FeatureFamily::psq || set.family == FeatureFamily::psqhm) return (enemy ? 6 : 0) + kind;
    if (kind == king && set.family == FeatureFamily::halfkp) return FeatureMap::unused;
    // With a bucket for each king square, the own king's place is known, and the kings can share a plane.
    if (kind == king && set.king_buckets == every_king_square) return 10;
    return 2 * kind + (enemy ? 1 : 0);
}

std::vector<std::int16_t> perspective_table(const FeatureSet& set, Side viewer, bool mirror) {
    std::vector<std::int16_t> table;
    for (const Side side : both_sides) {
        for (const Kind kind : {pawn, knight, bishop, rook, queen, king}) {
            const int plane = plane_of(set, kind, side != viewer);
            for (const Square square : Squares{~Bits{0}}) {
                const int row = 64 * plane + index(mirrored(relative(viewer, square), mirror));
                table.push_back(plane == FeatureMap::unused ? FeatureMap::unused
                                                            : static_cast<std::int16_t>(row));
            }
        }
    }
    return table;
}

Problem settle_buckets(FeatureSet& set) {
    if (set.king_buckets > 1 && set.family != FeatureFamily::halfkav2hm && set.family != FeatureFamily::psq) {
        return Error{"in chess, mirrored king buckets are named as in halfkav2hm8"};
    }
    if (set.bucket_map.empty() && set.king_buckets > 1) {
        if (!std::has_single_bit(static_cast<unsigned>(set.king_buckets))) {
            return Error{
                "the usual maps have 1, 2, 4, 8, 16 or 32 king buckets; another number needs a map of its "
                "own"};
        }
        for (const Square square : Squares{~Bits{0}}) {
            const int bucket = usual_bucket(set.king_buckets, mirrored(square, file_of(square) < 4));
            set.bucket_map.push_back(static_cast<std::uint8_t>(bucket));
        }
    }
    if (!set.bucket_map.empty() &&
        (set.bucket_map.size() != 64 ||
         *std::max_element(set.bucket_map.begin(), set.bucket_map.end()) >= set.king_buckets)) {
        return Error{"the king bucket map must give one of the buckets for each of 64 squares"};
    }
    for (std::size_t square = 0; square < set.bucket_map.size() && set.family != FeatureFamily::psq;
         ++square) {
        if (set.bucket_map[square] != set.bucket_map[square ^ 7])
            return Error{"a mirrored king bucket map must be the same on both wings"};
    }
    return std::nullopt;
}

}  // namespace

[[gnu::cold]] Result<FeatureMap> feature_map(const FeatureSet& set) {
    FeatureMap map;
    map.set = set;
    if (Problem problem = settle_buckets(map.set)) return *problem;
    const bool by_square = set.family == FeatureFamily::halfkp;
    const bool mirrors = set.family == FeatureFamily::psqhm || set.family == FeatureFamily::halfkav2hm;
    map.buckets = by_square ? 64 : set.king_buckets;
    map.bucket_size = 64 * (by_square ? 10 : mirrors && set.king_buckets == every_king_square ? 11 : 12);
    map.max_pieces = 32;
    map.max_piece_squares = map.max_pieces;
    for (int row = 0; row < map.bucket_size; row += 64) map.planes.push_back(row);
    for (const Square square : Squares{~Bits{0}}) map.squares.push_back({file_of(square), rank_of(square)});

    for (const Side side : both_sides) {
        const int first_table = static_cast<int>(map.tables.size());
        map.tables.push_back(perspective_table(set, side, false));
        if (mirrors) map.tables.push_back(perspective_table(set, side, true));
        map.king_piece_squares[index(side)] = piece_square_of(side, king, Square{0});
        for (const Square square : Squares{~Bits{0}}) {
            const int own = index(relative(side, square));
            const int bucket = by_square ? own : map.set.bucket_map.empty() ? 0 : map.set.bucket_map[own];
            const int table = first_table + (mirrors && file_of(square) < 4 ? 1 : 0);
            map.perspectives[index(side)].push_back(
                {static_cast<std::uint16_t>(bucket), static_cast<std::uint16_t>(table)});
        }
    }
    if (set.attacks) add_attack_inputs(map, attack_fact_count);
    return map;
}

}  // namespace nihilo::chess
