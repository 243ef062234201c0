#include "games/shogi/features.h"

#include <string>

#include "games/shogi/attack_facts.h"
#include "games/shogi/names.h"

namespace nihilo::shogi {
namespace {

constexpr int max_king_buckets = 9;
constexpr int halfkp_bucket_size = 1548;
constexpr int halfkp_hand_rows = 90;

/// The usual map, finest form. Rows are ranks a to i for Black; columns run from either edge to the centre.
constexpr std::array<std::array<std::uint8_t, 5>, board_width> king_regions{{
    {8, 8, 8, 8, 8},
    {8, 8, 8, 8, 8},
    {8, 8, 8, 8, 8},
    {4, 4, 4, 4, 4},
    {4, 4, 4, 4, 4},
    {2, 2, 2, 7, 7},
    {2, 2, 2, 7, 7},
    {3, 3, 3, 5, 5},
    {6, 6, 0, 1, 1},
}};
/// The region that each one joins when there are too few buckets for it. So every map refines the last.
constexpr std::array<std::uint8_t, max_king_buckets> parent_regions{0, 0, 1, 0, 2, 1, 0, 2, 4};

bool on_left_wing(Square square) {
    return file_of(square) > board_width / 2;
}

std::vector<std::uint8_t> usual_bucket_map(int buckets) {
    std::vector<std::uint8_t> map;
    for (const Square square : all_squares) {
        std::uint8_t region =
            king_regions[rank_of(square)][file_of(on_left_wing(square) ? mirrored(square) : square)];
        while (region >= buckets) region = parent_regions[region];
        map.push_back(region);
    }
    return map;
}

Problem check_feature_set(const FeatureSet& set) {
    const int most_buckets = set.family == FeatureFamily::psqhm ? max_king_buckets : 1;
    if (set.family == FeatureFamily::halfkav2hm || set.king_buckets < 1 || set.king_buckets > most_buckets) {
        return Error{"shogi's features are psq, psqhm, psqhm2 to psqhm9, and halfkp"};
    }
    const auto& map = set.bucket_map;
    if (map.empty()) return std::nullopt;
    if (map.size() != square_count) {
        return Error{"bucket map: expected 81 squares, found " + std::to_string(map.size())};
    }
    for (const Square square : all_squares) {
        if (map[index(square)] >= set.king_buckets) {
            return Error{"bucket map: " + square_name(square) + " is in bucket " +
                         std::to_string(map[index(square)]) + ", but the last is " +
                         std::to_string(set.king_buckets - 1)};
        }
        if (map[index(square)] != map[index(mirrored(square))]) {
            return Error{"bucket map: " + square_name(square) + " and its mirror image " +
                         square_name(mirrored(square)) + " are in different buckets"};
        }
    }
    return std::nullopt;
}

/// A family's row within a bucket, for a piece as the viewer sees it: the viewer's own side is the first.
struct RowLayout {
    int (*on_board)(Side side, Kind kind, Square square);
    int (*in_hand)(Side side, Kind kind, int slot);
    std::int16_t missing;
};

constexpr RowLayout piece_square_rows{
    [](Side side, Kind kind, Square square) -> int { return board_piece_square(side, kind, square); },
    [](Side side, Kind kind, int slot) -> int { return hand_piece_square(side, kind, slot); },
    FeatureMap::unused,
};

/// The original NNUE's. Kings have no rows, the promoted small pieces share the gold's, and one row that
/// nothing uses lies between the hands' runs.
constexpr RowLayout halfkp_rows{
    [](Side side, Kind kind, Square square) -> int {
        constexpr ByKind<int> planes{0, 0, 1, 2, 3, 5, 7, 4, 0, 4, 4, 4, 4, 6, 8};
        if (kind == Kind::king) return FeatureMap::unused;
        return halfkp_hand_rows + (2 * planes[index(kind)] + index(side)) * square_count + index(square);
    },
    [](Side side, Kind kind, int slot) -> int {
        constexpr ByKind<int> own_rows{0, 1, 39, 49, 59, 79, 85, 69};
        return own_rows[index(kind)] + index(side) * (pieces_in_set[index(kind)] + 1) + slot;
    },
    0,
};

std::vector<std::int16_t> make_table(const RowLayout& rows, Side viewer, bool mirror) {
    std::vector<std::int16_t> table(first_missing_piece_square + pieces_besides_kings, rows.missing);
    for (const Side side : both_sides) {
        const Side seen_side = side == viewer ? Side::first : Side::second;
        for (int number = 1; number <= kinds_on_board; ++number) {
            const auto kind = static_cast<Kind>(number);
            for (const Square square : all_squares) {
                const Square seen = seen_by(viewer, mirror ? mirrored(square) : square);
                table[board_piece_square(side, kind, square)] =
                    static_cast<std::int16_t>(rows.on_board(seen_side, kind, seen));
            }
        }
        for (const Kind kind : hand_kinds) {
            for (int slot = 0; slot < pieces_in_set[index(kind)]; ++slot) {
                table[hand_piece_square(side, kind, slot)] =
                    static_cast<std::int16_t>(rows.in_hand(seen_side, kind, slot));
            }
        }
    }
    return table;
}

}  // namespace

void list_piece_squares(const Position& position, PieceSquares& piece_squares) {
    int missing = pieces_besides_kings;
    for (const Side side : both_sides) {
        for (const Square square : position.pieces(side)) {
            piece_squares.push_back(board_piece_square(side, position.kind_on(square), square));
        }
        if (position.king(side) != Square::none) ++missing;
        for (const Kind kind : hand_kinds) {
            const int count = position.hand(side).count(kind);
            for (int slot = 0; slot < count; ++slot)
                piece_squares.push_back(hand_piece_square(side, kind, slot));
        }
    }
    missing -= piece_squares.size();
    for (int slot = 0; slot < missing; ++slot) {
        piece_squares.push_back(static_cast<PieceSquare>(first_missing_piece_square + slot));
    }
}

[[gnu::cold]] Result<FeatureMap> feature_map(const FeatureSet& set) {
    if (const Problem problem = check_feature_set(set)) return *problem;
    const bool halfkp = set.family == FeatureFamily::halfkp;
    const bool mirrors = set.family == FeatureFamily::psqhm;

    FeatureMap map{.set = set};
    if (set.king_buckets > 1 && set.bucket_map.empty())
        map.set.bucket_map = usual_bucket_map(set.king_buckets);
    map.buckets = halfkp ? square_count : set.king_buckets;
    map.bucket_size = halfkp ? halfkp_bucket_size : first_missing_piece_square;
    map.max_pieces = pieces_besides_kings + 2;
    map.max_piece_squares = map.max_pieces;
    const int first_plane = halfkp ? halfkp_hand_rows : 0;
    for (int row = first_plane; row + square_count <= map.bucket_size; row += square_count) {
        map.planes.push_back(row);
    }
    for (const Square square : all_squares) map.squares.push_back({file_of(square), rank_of(square)});
    for (const Side side : both_sides) {
        map.king_piece_squares[index(side)] = board_piece_square(side, Kind::king, Square{});
        const int plain_table = static_cast<int>(map.tables.size());
        map.tables.push_back(make_table(halfkp ? halfkp_rows : piece_square_rows, side, false));
        if (mirrors) map.tables.push_back(make_table(piece_square_rows, side, true));
        for (const Square square : all_squares) {
            const Square king = seen_by(side, square);
            const int bucket = halfkp                 ? index(king)
                               : set.king_buckets > 1 ? map.set.bucket_map[index(king)]
                                                      : 0;
            const int table = plain_table + (mirrors && on_left_wing(king) ? 1 : 0);
            map.perspectives[index(side)].push_back(
                {static_cast<std::uint16_t>(bucket), static_cast<std::uint16_t>(table)});
        }
    }
    if (set.attacks) add_attack_inputs(map, attack_fact_count);
    return map;
}

}  // namespace nihilo::shogi
