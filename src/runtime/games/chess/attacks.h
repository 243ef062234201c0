// Which squares a piece attacks. Sliders use kindergarten bitboards: a multiplication gathers the blockers
// of one line into six bits. The tables take 8 KB, which leaves the cache to the network.
#pragma once

#include <algorithm>
#include <array>

#include "games/chess/board.h"

namespace nihilo::chess {

struct AttackTables {
    using BySquare = std::array<Bits, 64>;

    BySquare knight;
    BySquare king;
    std::array<BySquare, 2> pawn;
    BySquare diagonal;      ///< Without the square itself.
    BySquare antidiagonal;  ///< Without the square itself.
    /// By file, then blockers on files b to g: the attacked files, repeated on every rank.
    std::array<BySquare, 8> across;
    /// By rank, then blockers on ranks 2 to 7: the attacked squares of the a-file.
    std::array<BySquare, 8> along_file;
    /// By `displacement`: the squares between two, shifted down by the lower one's index.
    std::array<Bits, 120> between;
};

extern const AttackTables attack_tables;

constexpr int gather_files(Bits blockers) {
    return static_cast<int>((blockers * file_bits(1)) >> 58);
}
constexpr int gather_ranks(Bits blockers_on_a_file) {
    return static_cast<int>((blockers_on_a_file * 0x0080402010080400) >> 58);
}

/// One number for the files and the ranks from a square to a higher one: their distance on a 0x88 board,
/// whose ranks have 16 files.
constexpr int displacement(int low, int high) {
    return high + (high & 56) - low - (low & 56);
}

inline Bits knight_attacks(Square square) {
    return attack_tables.knight[index(square)];
}
inline Bits king_attacks(Square square) {
    return attack_tables.king[index(square)];
}
inline Bits pawn_attacks(Side side, Square square) {
    return attack_tables.pawn[index(side)][index(square)];
}
constexpr Bits pawn_attacks(Side side, Bits pawns) {
    return advance(side, west(pawns) | east(pawns));
}

inline Bits bishop_attacks(Square square, Bits occupied) {
    const AttackTables::BySquare& across = attack_tables.across[file_of(square)];
    const Bits up = attack_tables.diagonal[index(square)];
    const Bits down = attack_tables.antidiagonal[index(square)];
    return (across[gather_files(occupied & up)] & up) | (across[gather_files(occupied & down)] & down);
}

inline Bits rook_attacks(Square square, Bits occupied) {
    const int file = file_of(square);
    const int rank = rank_of(square);
    return (attack_tables.across[file][(occupied >> (8 * rank + 1)) & 63] & rank_bits(rank)) |
           attack_tables.along_file[rank][gather_ranks((occupied >> file) & file_bits(0))] << file;
}

/// Of any piece but a pawn.
inline Bits piece_attacks(Kind kind, Square square, Bits occupied) {
    switch (kind) {
        case knight: return knight_attacks(square);
        case bishop: return bishop_attacks(square, occupied);
        case rook: return rook_attacks(square, occupied);
        case queen: return bishop_attacks(square, occupied) | rook_attacks(square, occupied);
        default: return king_attacks(square);
    }
}

inline Bits diagonals_of(Square square) {
    return attack_tables.diagonal[index(square)] | attack_tables.antidiagonal[index(square)];
}
constexpr Bits straights_of(Square square) {
    return file_bits(file_of(square)) ^ rank_bits(rank_of(square));
}

/// The squares strictly between two on one line. Empty if they share none.
inline Bits between(Square a, Square b) {
    const int low = std::min(index(a), index(b));
    return attack_tables.between[displacement(low, std::max(index(a), index(b)))] << low;
}

}  // namespace nihilo::chess
