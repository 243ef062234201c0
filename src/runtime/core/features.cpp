#include "core/features.h"

#include <numeric>

namespace nihilo {
namespace {

int seen_by_second_side(const PlainBoard& board, int square) {
    switch (board.second_side) {
        case Orientation::as_is: break;
        case Orientation::ranks_flipped:
            return (board.ranks - 1 - square / board.files) * board.files + square % board.files;
        case Orientation::half_turn: return board.squares() - 1 - square;
    }
    return square;
}

}  // namespace

[[gnu::cold]] void add_attack_inputs(FeatureMap& map, int count) {
    const int first = map.piece_square_count();
    for (auto& table : map.tables) table.resize(first + 2 * count, FeatureMap::unused);
    for (const Side side : both_sides) {
        for (const FeatureMap::Perspective perspective : map.perspectives[index(side)]) {
            std::int16_t* const rows = &map.tables[perspective.table][first + index(side) * count];
            std::iota(rows, rows + count, static_cast<std::int16_t>(map.bucket_size));
        }
    }
    map.bucket_size += count;
}

[[gnu::cold]] Result<FeatureMap> plain_feature_map(const FeatureSet& set, const PlainBoard& board) {
    if (set != FeatureSet{}) return Error{"this game's only features are psq"};
    const int squares = board.squares();
    const int inputs = 2 * board.kinds * squares;
    if (board.max_pieces < 1 || board.max_pieces > PieceSquares::capacity || inputs < 1 || inputs > 32767) {
        return Error{"a game needs from 1 to 255 pieces at once, and from 1 to 32767 piece-squares"};
    }
    FeatureMap map{.bucket_size = inputs, .max_pieces = board.max_pieces};
    for (int row = 0; row < inputs; row += squares) map.planes.push_back(row);
    for (int square = 0; square < squares; ++square) {
        map.squares.push_back({square % board.files, square / board.files});
    }
    map.perspectives[0] = {{.table = 0}};
    map.perspectives[1] = {{.table = 1}};
    map.tables.resize(2);
    for (int piece_square = 0; piece_square < inputs; ++piece_square) {
        // Each side finds its own pieces in the first half of the planes.
        const int other_plane = (piece_square / squares + board.kinds) % (2 * board.kinds);
        map.tables[0].push_back(static_cast<std::int16_t>(piece_square));
        map.tables[1].push_back(static_cast<std::int16_t>(
            other_plane * squares + seen_by_second_side(board, piece_square % squares)));
    }
    return map;
}

}  // namespace nihilo
