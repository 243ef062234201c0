#include "games/shogi/evaluation.h"

#include <cstdlib>

namespace nihilo::shogi {
namespace {

constexpr int tempo = 20;

/// A piece in hand can go anywhere, so it is worth more than on the board. A second one adds half as much.
constexpr ByKind<int> hand_bonus{0, 30, 40, 50, 60, 90, 110, 70};

/// By rank, from the far one to the home rank.
using ByRank = std::array<int, board_width>;
constexpr ByRank pawn_advance{0, 10, 20, 22, 14, 7, 0, -6, -10};
constexpr ByRank lance_advance{0, -30, -20, -20, -15, -10, -8, -4, 0};
constexpr ByRank knight_advance{0, 0, -10, 5, 10, 5, 10, 0, 0};
constexpr ByRank silver_advance{-20, -5, 10, 20, 25, 25, 20, 10, 0};
/// A king is safest at home, until it is past the opponent's pieces.
constexpr ByRank king_advance{60, 60, 20, -90, -130, -110, -50, 5, 0};
constexpr std::array<int, board_width> king_shelter{30, 55, 45, 15, 0, 15, 45, 55, 30};

/// By the number of king steps between a piece and a king.
using ByDistance = std::array<int, board_width>;
constexpr ByDistance guard_bonus{0, 65, 40, 10, -5, -15, -25, -30, -35};
constexpr ByDistance siege_bonus{0, 110, 100, 50, 20, 5, 0, -10, -20};
constexpr int sheltering_pawn = 14;

constexpr int lance_mobility = 3;
constexpr int bishop_mobility = 6;
constexpr int rook_mobility = 7;

// Pressure on a king is counted in units, and costs the square of their number: threats multiply.
constexpr int units_per_attack = 2;
constexpr int units_per_weak_square = 3;
constexpr ByKind<int> units_in_hand{0, 1, 1, 2, 3, 2, 4, 4};
constexpr int most_units = 36;

int distance(Square a, Square b) {
    if (b == Square::none) return board_width - 1;
    return std::max(std::abs(file_of(a) - file_of(b)), std::abs(rank_of(a) - rank_of(b)));
}

/// One side's pieces, surveyed once.
class Army {
public:
    Army(const Position& position, Side side) : position_(position), side_(side) {
        const Bitboard own = position.pieces(side);
        const Bitboard occupied = position.occupied();
        add_pawns(position.pawns() & own);
        for (const Square square : position.lances() & own) {
            score_ += lance_advance[rank(square)];
            add_reach(lance_attacks(side, square, occupied), lance_mobility);
        }
        for (const Square square : position.knights() & own) {
            score_ += knight_advance[rank(square)];
            add_reach(knight_attacks(side, square), 0);
        }
        for (const Square square : position.silvers() & own) {
            score_ += silver_advance[rank(square)] + nearness(square);
            add_reach(silver_attacks(side, square), 0);
        }
        for (const Square square : position.golds() & own) {
            score_ += nearness(square);
            add_reach(gold_attacks(side, square), 0);
        }
        for (const Square square : (position.bishops() | position.rooks()) & own) {
            const Kind kind = position.kind_on(square);
            if (is_promoted(kind)) score_ += nearness(square) / 2;
            add_reach(attacks(side, kind, square, occupied),
                      unpromoted(kind) == Kind::rook ? rook_mobility : bishop_mobility);
        }
        add_king();
        add_hand();
    }

    /// All but the material.
    int score_against(const Army& enemy) const {
        if (attacks_on_ring_ == 0) return score_;
        const int weak_squares = ((reach_ & enemy_ring_) - enemy.reach_).count();
        // Pieces in hand need footholds beside the king, so each attack brings only so many into play.
        const int reserves = std::min(hand_units_, 4 * attacks_on_ring_);
        const int units =
            std::min(units_per_attack * attacks_on_ring_ + units_per_weak_square * weak_squares + reserves,
                     most_units);
        return score_ + units * units;
    }

private:
    int rank(Square square) const { return rank_of(seen_by(side_, square)); }

    /// A general is useful close to either king.
    int nearness(Square square) const {
        return guard_bonus[distance(square, position_.king(side_))] +
               siege_bonus[distance(square, position_.king(opponent(side_)))];
    }

    void add_reach(Bitboard squares, int per_free_square) {
        reach_ |= squares;
        attacks_on_ring_ += (squares & enemy_ring_).count();
        score_ += per_free_square * (squares - position_.pieces(side_)).count();
    }

    void add_pawns(Bitboard pawns) {
        for (const Square square : pawns) score_ += pawn_advance[rank(square)];
        add_reach(advanced(side_, pawns), 0);
        const Bitboard ring = king_attacks(position_.king(side_));
        score_ += sheltering_pawn * (pawns & (ring | advanced(side_, ring - far_ranks(side_, 1)))).count();
    }

    void add_king() {
        const Square king = position_.king(side_);
        if (king != Square::none) score_ += king_advance[rank(king)] + king_shelter[file_of(king)];
    }

    void add_hand() {
#pragma GCC unroll 7
        for (const Kind kind : hand_kinds) {
            const int count = position_.hand(side_).count(kind);
            score_ +=
                (count > 0 ? hand_bonus[index(kind)] : 0) + (count > 1 ? hand_bonus[index(kind)] / 2 : 0);
            hand_units_ += std::min(count, 2) * units_in_hand[index(kind)];
        }
    }

    const Position& position_;
    Side side_;
    Bitboard enemy_ring_ = king_attacks(position_.king(opponent(side_)));
    Bitboard reach_{};  ///< Attacked by a piece other than the king.
    int attacks_on_ring_ = 0;
    int hand_units_ = 0;
    int score_ = 0;
};

}  // namespace

Score classical(const Position& position) {
    const Army own(position, position.mover());
    const Army enemy(position, opponent(position.mover()));
    const int score =
        position.material(position.mover()) + own.score_against(enemy) - enemy.score_against(own) + tempo;
    return bounded(Score(score));
}

}  // namespace nihilo::shogi
