#include "games/chess/attacks.h"

namespace nihilo::chess {
namespace {

/// The squares from `from` in one direction, up to and including the first blocker.
constexpr Bits ray(Square from, int file_step, int rank_step, Bits blockers) {
    Bits squares = 0;
    for (int file = file_of(from) + file_step, rank = rank_of(from) + rank_step;
         file >= 0 && file < 8 && rank >= 0 && rank < 8 && (squares & blockers) == 0;
         file += file_step, rank += rank_step) {
        squares |= bit(square_at(file, rank));
    }
    return squares;
}

constexpr Bits both_ways(Square from, int file_step, int rank_step, Bits blockers) {
    return ray(from, file_step, rank_step, blockers) | ray(from, -file_step, -rank_step, blockers);
}

constexpr void fill_square(AttackTables& tables, Square square) {
    constexpr Bits one_step = ~Bits{0};
    const int at = index(square);
    for (const int sign : {-1, 1}) {
        tables.knight[at] |= both_ways(square, 1, 2 * sign, one_step) | both_ways(square, 2, sign, one_step);
    }
    for (const Side side : both_sides) tables.pawn[index(side)][at] = pawn_attacks(side, bit(square));
    tables.diagonal[at] = both_ways(square, 1, 1, 0);
    tables.antidiagonal[at] = both_ways(square, 1, -1, 0);
    for (const int file_step : {-1, 0, 1}) {
        for (const int rank_step : {-1, 0, 1}) {
            if (file_step == 0 && rank_step == 0) continue;
            tables.king[at] |= ray(square, file_step, rank_step, one_step);
            for (const Square end : Squares{ray(square, file_step, rank_step, 0)}) {
                if (index(end) < at) continue;
                const Bits path = ray(square, file_step, rank_step, bit(end)) ^ bit(end);
                tables.between[displacement(at, index(end))] = path >> at;
            }
        }
    }
}

constexpr AttackTables make_attack_tables() {
    AttackTables tables{};
    for (const Square square : Squares{~Bits{0}}) fill_square(tables, square);
    for (int place = 0; place < 8; ++place) {
        for (Bits inner = 0; inner < 64; ++inner) {
            tables.across[place][inner] = both_ways(square_at(place, 0), 1, 0, inner << 1) * file_bits(0);
            Bits on_file = 0;
            for (const int member : EachBit<>{inner}) on_file |= bit(square_at(0, member + 1));
            tables.along_file[place][gather_ranks(on_file)] = both_ways(square_at(0, place), 0, 1, on_file);
        }
    }
    return tables;
}

}  // namespace

constexpr AttackTables attack_tables = make_attack_tables();

}  // namespace nihilo::chess
