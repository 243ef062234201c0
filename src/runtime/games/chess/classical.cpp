#include "games/chess/classical.h"

#include <algorithm>
#include <cstdlib>

#include "games/chess/moves.h"

namespace nihilo::chess {
namespace {

struct Tapered {
    int middle = 0;
    int end = 0;

    constexpr Tapered operator+(Tapered other) const { return {middle + other.middle, end + other.end}; }
    constexpr Tapered operator*(int factor) const { return {middle * factor, end * factor}; }
    constexpr void operator+=(Tapered other) { *this = *this + other; }
};

// By Kind.
constexpr std::array<Tapered, kind_count> worth{
    {{85, 110}, {325, 320}, {335, 335}, {470, 560}, {980, 1000}, {}}};
constexpr std::array<Tapered, kind_count> per_step_inwards{{{}, {9, 7}, {4, 4}, {1, 0}, {1, 6}, {-12, 12}}};
constexpr std::array<Tapered, kind_count> per_safe_move{{{}, {5, 4}, {5, 4}, {2, 4}, {1, 3}, {}}};
constexpr std::array<int, kind_count> usual_safe_moves{0, 4, 6, 6, 12, 0};
constexpr std::array<int, kind_count> danger_per_attack{0, 3, 2, 3, 4, 0};
constexpr std::array<int, kind_count> phase_weight{0, 1, 1, 2, 4, 0};
constexpr int full_phase = 24;

constexpr std::array<Tapered, 8> passed_by_rank{
    {{}, {0, 8}, {0, 12}, {8, 28}, {24, 52}, {48, 100}, {80, 160}, {}}};
constexpr Tapered doubled_pawn{-10, -20};
constexpr Tapered isolated_pawn{-12, -12};
constexpr Tapered guarded_pawn{8, 6};
constexpr Tapered bishop_pair{30, 50};
constexpr Tapered rook_on_half_open_file{12, 6};
constexpr Tapered rook_on_open_file{30, 8};
constexpr Tapered piece_attacked_by_pawn{-40, -30};
constexpr Tapered shield_pawn{14, 0};
constexpr Tapered open_file_at_king{-18, 0};
constexpr int max_king_danger = 500;
constexpr int tempo = 12;

/// From 0 in a corner to 6 in the centre.
int centrality(Square square) {
    return std::min(file_of(square), 7 - file_of(square)) + std::min(rank_of(square), 7 - rank_of(square));
}

int king_distance(Square a, Square b) {
    return std::max(std::abs(file_of(a) - file_of(b)), std::abs(rank_of(a) - rank_of(b)));
}

Bits ranks_ahead(Side side, Square square) {
    return side == white ? ~Bits{0xFF} << (8 * rank_of(square)) : bit(8 * rank_of(square)) - 1;
}

Tapered pawn_terms(const Position& position, Side us) {
    const Bits ours = position.pieces(us, pawn);
    const Bits theirs = position.pieces(opponent(us), pawn);
    Tapered sum = guarded_pawn * count_bits(ours & pawn_attacks(us, ours));
    for (const Square square : Squares{ours}) {
        const int rank = rank_of(relative(us, square));
        const int inwards = std::min(file_of(square), 7 - file_of(square));
        const Bits file = file_bits(file_of(square));
        const Bits beside = west(file) | east(file);
        const Bits ahead = ranks_ahead(us, square);
        sum += worth[pawn] + Tapered{std::min(rank - 1, 3) * (4 * inwards - 3), 3 * (rank - 1)};
        if ((ours & beside) == 0) sum += isolated_pawn;
        if ((ours & file & ahead) != 0) {
            sum += doubled_pawn;
        } else if ((theirs & (file | beside) & ahead) == 0) {
            const Square stop = square + forward(us);
            const int escort = 2 * king_distance(position.king_square(opponent(us)), stop) -
                               king_distance(position.king_square(us), stop) - 3;
            sum += passed_by_rank[rank] + Tapered{0, escort * std::max(rank - 2, 0) * 2};
        }
    }
    return sum;
}

/// Material, squares, mobility and the attack on the enemy king.
Tapered piece_terms(const Position& position, Side us) {
    const Side them = opponent(us);
    const Bits guarded = pawn_attacks(them, position.pieces(them, pawn));
    const Bits safe = ~(position.pieces(us, pawn) | position.pieces(us, king) | guarded);
    const Bits king_zone = king_attacks(position.king_square(them));
    Tapered sum;
    int danger = 0;
    for (const Kind kind : {knight, bishop, rook, queen}) {
        for (const Square square : Squares{position.pieces(us, kind)}) {
            const Bits attacks = piece_attacks(kind, square, position.occupied());
            sum += worth[kind] + per_step_inwards[kind] * (centrality(square) - 3) +
                   per_safe_move[kind] * (count_bits(attacks & safe) - usual_safe_moves[kind]);
            if (has(guarded, square)) sum += piece_attacked_by_pawn;
            danger += danger_per_attack[kind] * count_bits(attacks & king_zone);
            const Bits file = file_bits(file_of(square));
            if (kind == rook && (file & position.pieces(us, pawn)) == 0) {
                sum += (file & position.by_kind[pawn]) == 0 ? rook_on_open_file : rook_on_half_open_file;
            }
        }
    }
    if (several_bits(position.pieces(us, bishop))) sum += bishop_pair;
    const int divisor = position.pieces(us, queen) != 0 ? 3 : 8;
    return sum + Tapered{std::min(danger * danger / divisor, max_king_danger), 0};
}

Tapered king_terms(const Position& position, Side us) {
    const Square home = position.king_square(us);
    const Bits pawns = position.pieces(us, pawn);
    const Bits row = bit(home) | west(bit(home)) | east(bit(home));
    const Bits front = advance(us, row | advance(us, row));
    Tapered sum = per_step_inwards[king] * centrality(home) + Tapered{-10 * rank_of(relative(us, home)), 0} +
                  shield_pawn * std::min(count_bits(front & pawns), 3);
    for (const Square square : Squares{row}) {
        if ((file_bits(file_of(square)) & pawns) == 0) sum += open_file_at_king;
    }
    return sum;
}

int material_of(const Position& position, Side side) {
    int sum = 0;
    for (const Kind kind : {pawn, knight, bishop, rook, queen}) {
        sum += piece_values[kind] * count_bits(position.pieces(side, kind));
    }
    return sum;
}

}  // namespace

Score material(const Position& position) {
    return Score(material_of(position, position.mover) - material_of(position, opponent(position.mover)));
}

Score classical(const Position& position) {
    Tapered sum;
    for (const Side side : both_sides) {
        sum += (pawn_terms(position, side) + piece_terms(position, side) + king_terms(position, side)) *
               (side == position.mover ? 1 : -1);
    }
    int phase = 0;
    for (const Kind kind : {knight, bishop, rook, queen})
        phase += phase_weight[kind] * count_bits(position.by_kind[kind]);
    phase = std::min(phase, full_phase);
    int score = (sum.middle * phase + sum.end * (full_phase - phase)) / full_phase;

    // Without pawns, a minor piece more is seldom a win.
    const Side leader = score > 0 ? position.mover : opponent(position.mover);
    if (position.pieces(leader, pawn) == 0 && magnitude(material(position)).value <= piece_values[bishop])
        score /= 8;
    return Score(score + tempo);
}

}  // namespace nihilo::chess
