// How a position reaches a network. A game lists its position as piece-squares, and a feature map, which is
// plain data, turns each piece-square into an input for either side's perspective. So accumulators, the
// trainer and the growth of a network know nothing of any game.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/fixed_list.h"
#include "core/side.h"

namespace nihilo {

/// One piece on one square, or one slot of a hand, numbered by the game from 0. A position never holds
/// the same piece-square twice.
using PieceSquare = std::uint16_t;
inline constexpr int max_piece_squares = 40;
using PieceSquares = FixedList<PieceSquare, max_piece_squares>;

/// What a side's perspective of the board depends on: its king's square, or 0 where nothing does.
using KingSquare = std::uint8_t;
using KingSquares = std::array<KingSquare, 2>;

/// What a move does to the piece-squares. The same piece-square may be both removed and added.
struct Changes {
    FixedList<PieceSquare, 22> removed;  ///< The mover, and up to 20 captured draughts.
    FixedList<PieceSquare, 2> added;
};

/// All that a network sees of a position.
struct Snapshot {
    PieceSquares piece_squares;
    KingSquares king_squares{};
    Side mover = Side::first;
    std::uint8_t pieces = 0;  ///< On the board. Chooses the output bucket.
};

enum class FeatureFamily : std::uint8_t { psq, psqhm, halfkav2hm, halfkp };

/// The first word of an architecture: `psq`, `psqhm`, `psqhm9`, `halfkav2hm8`, `halfkp`.
struct FeatureSet {
    FeatureFamily family = FeatureFamily::psq;
    int king_buckets = 1;  ///< The number in the name, or 1.
    /// The bucket of each of the first side's king squares. Empty asks the game for its usual map.
    std::vector<std::uint8_t> bucket_map;

    bool operator==(const FeatureSet&) const = default;
};

/// A feature set worked out for one game: input = bucket * bucket_size + tables[table][piece-square].
struct FeatureMap {
    static constexpr std::int16_t unused = -1;

    /// How one side sees the board from one king square.
    struct Perspective {
        std::uint16_t bucket = 0;
        std::uint16_t table = 0;

        bool operator==(const Perspective&) const = default;
    };

    struct Square {
        int file = 0;
        int rank = 0;
    };

    FeatureSet set;  ///< With `bucket_map` filled in wherever `king_buckets` exceeds 1.
    int buckets = 1;
    int bucket_size = 0;
    int max_pieces = 0;                                    ///< The most that `Snapshot::pieces` can be.
    std::array<std::vector<Perspective>, 2> perspectives;  ///< By side, then king square.
    std::vector<std::vector<std::int16_t>> tables;  ///< By perspective, then piece-square. May hold `unused`.
    /// By side: its king on king square `a` is piece-square `king_piece_squares[side] + a`. -1 without kings.
    std::array<int, 2> king_piece_squares{-1, -1};

    /// Where in a bucket each plane begins: a run of rows for one kind of piece, one for each of `squares`.
    /// The trainer lets what is learned on one square carry over to the others.
    std::vector<int> planes;
    std::vector<Square> squares;

    int inputs() const { return buckets * bucket_size; }
    int piece_square_count() const { return static_cast<int>(tables.front().size()); }
    Perspective perspective(Side side, KingSquare king_square) const {
        return perspectives[index(side)][king_square];
    }

    /// The input's number, or `unused`.
    int input(Perspective from, PieceSquare piece_square) const {
        const int row = tables[from.table][piece_square];
        return row == unused ? unused : from.bucket * bucket_size + row;
    }

    /// Equal bands of the piece count, from two pieces up.
    int output_bucket(int pieces, int output_buckets) const {
        const int band = (max_pieces + output_buckets - 1) / output_buckets;
        return std::clamp((pieces - 2) / band, 0, output_buckets - 1);
    }
};

}  // namespace nihilo
