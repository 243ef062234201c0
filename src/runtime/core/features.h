// How a position reaches a network. A game lists its position as piece-squares. A feature map, which is plain
// data, turns each piece-square into one of the network's inputs, once from each side's perspective. So the
// accumulators, the trainer and the growth of a network know nothing of any game. docs/nnue.md has an
// example.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/fixed_list.h"
#include "core/result.h"
#include "core/side.h"

namespace nihilo {

/// One piece on one square, or one slot of a hand, numbered by the game from 0. A position never holds
/// the same piece-square twice.
using PieceSquare = std::uint16_t;
/// The capacity is only room on the stack. Each game states its real bound in its FeatureMap.
using PieceSquares = FixedList<PieceSquare, 255>;

/// What a position's attacks mean for one side, such as "our gold is attacked and not defended". A move can
/// change any of these facts, so they are listed afresh for each evaluation, and one may be listed twice.
/// They are numbered after the game's piece-squares, and are inputs of that side's perspective alone.
using AttackFacts = FixedList<PieceSquare, 64>;  // Room for all that a game finds, before it drops any.
using AttackFactsBySide = std::array<AttackFacts, 2>;
/// Of one side. A game leaves out any more, which ordinary play hardly ever gives.
inline constexpr int max_attack_facts = 20;

/// What chooses a side's king bucket and mirroring: its king's square, or 0 where nothing does.
using KingSquare = std::uint8_t;
using KingSquares = std::array<KingSquare, 2>;

/// What a move does to the piece-squares. The same piece-square may be both removed and added.
struct Changes {
    using List = FixedList<PieceSquare, 128>;  ///< Room to turn over every piece of a 10x10 board.

    List removed;
    List added;
};

/// All that a network sees of a position.
struct Snapshot {
    PieceSquares piece_squares;
    AttackFactsBySide attack_facts;  ///< Only networks with attack inputs see these.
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
    bool attacks = false;  ///< The architecture's option `attacks`: there are inputs for AttackFacts too.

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
    int max_pieces =
        0;  ///< The most that `Snapshot::pieces` can be. The output buckets share out this range.
    /// The most that a position lists. The trainer's weight clip and its buffers follow from it.
    int max_piece_squares = max_pieces;
    std::array<std::vector<Perspective>, 2> perspectives;  ///< By side, then king square.
    std::vector<std::vector<std::int16_t>> tables;  ///< By table, then piece-square. May hold `unused`.
    /// By side: its king on king square `a` is piece-square `king_piece_squares[side] + a`. -1 without kings.
    std::array<int, 2> king_piece_squares{-1, -1};

    /// Where in a bucket each plane begins: a run of rows for one kind of piece, one for each of `squares`.
    /// The trainer lets what is learned on one square carry over to the others.
    std::vector<int> planes;
    std::vector<Square> squares;

    int inputs() const { return buckets * bucket_size; }
    /// The most inputs that are active in one perspective.
    int max_active() const { return max_piece_squares + (set.attacks ? max_attack_facts : 0); }
    /// The most piece-squares and attack facts that both perspectives see together.
    int max_listed() const { return max_piece_squares + (set.attacks ? 2 * max_attack_facts : 0); }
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

/// Ends each bucket with a row for each of `count` attack facts. Fact f of a
/// side is listed as the piece-square `P + index(side) * count + f`, where the map had P piece-squares
/// before.
void add_attack_inputs(FeatureMap& map, int count);

/// How the second side's perspective turns the board, so that both sides seem to play from the same edge.
enum class Orientation : std::uint8_t { as_is, ranks_flipped, half_turn };

/// A rectangular board whose squares are numbered rank * files + file.
struct PlainBoard {
    int files = 0;
    int ranks = 0;
    int kinds = 1;       ///< Of piece, for one side.
    int max_pieces = 0;  ///< Of both sides together.
    Orientation second_side = Orientation::ranks_flipped;

    constexpr int squares() const { return files * ranks; }
    constexpr PieceSquare piece_square(Side side, int kind, int square) const {
        return static_cast<PieceSquare>((index(side) * kinds + kind) * squares() + square);
    }
};

/// The `psq` features of such a board: an input for each piece on each square. Other sets are refused.
Result<FeatureMap> plain_feature_map(const FeatureSet& set, const PlainBoard& board);

}  // namespace nihilo
