#include "games/chess/attack_facts.h"

#include <algorithm>

namespace nihilo::chess {
namespace {

/// What one side attacks.
struct Reach {
    std::array<Bits, kind_count> by_kind;
    Bits once;   ///< By any piece but the king.
    Bits twice;  ///< By two such pieces.

    Bits all() const { return once | by_kind[king]; }
};

Reach reach_of(const Position& position, Side side) {
    Reach reach;
    const Bits ahead = advance(side, position.pieces(side, pawn));
    reach.once = reach.by_kind[pawn] = west(ahead) | east(ahead);
    reach.twice = west(ahead) & east(ahead);
    reach.by_kind[king] = king_attacks(position.king_square(side));
#pragma GCC unroll 4
    for (int kind = knight; kind <= queen; ++kind) {
        reach.by_kind[kind] = 0;
        for (const Square from : Squares{position.pieces(side, static_cast<Kind>(kind))}) {
            const Bits squares = piece_attacks(static_cast<Kind>(kind), from, position.occupied());
            reach.twice |= reach.once & squares;
            reach.once |= squares;
            reach.by_kind[kind] |= squares;
        }
    }
    return reach;
}

/// Lists one side's facts.
struct FactLister {
    const Position& position;
    Side us;
    const Reach& ours;
    const Reach& theirs;
    AttackFacts& facts;
    Side them = opponent(us);
    Square home = position.king_square(us);
    Bits ring = ours.by_kind[king];

    void add(int fact, bool holds = true) const { facts.push_back_if(holds, attack_piece_square(us, fact)); }

    void add_mobility() const {
        const Bits free = ~(position.pieces(us) | theirs.by_kind[pawn]);
#pragma GCC unroll 4
        for (int kind = knight; kind <= queen; ++kind) {
            const Bits squares = ours.by_kind[kind];
            add(first_mobility + (kind - knight) * 28 + std::min(count_bits(squares & free), 27),
                squares != 0);
        }
    }

    void add_safe_checks() const {
        const Bits safe = ~(position.pieces(them) | ours.once | (ring & ~theirs.twice));
        const Bits diagonals = safe & bishop_attacks(home, position.occupied());
        const Bits straights = safe & rook_attacks(home, position.occupied());
        const Bits by_queen = (diagonals | straights) & theirs.by_kind[queen];
        add(first_check, (safe & knight_attacks(home) & theirs.by_kind[knight]) != 0);
        add(first_check + 1, (diagonals & theirs.by_kind[bishop]) != 0);
        add(first_check + 2, (straights & theirs.by_kind[rook]) != 0);
        add(first_check + 3 + int{(by_queen & ring) != 0}, by_queen != 0);
    }

    void add_pawn_push() const {
        const Bits safe = ~(position.occupied() | ours.by_kind[pawn]) & (theirs.all() | ~ours.all());
        const Bits threatened = pawn_attacks(them, advance(them, position.pieces(them, pawn)) & safe);
        add(pawn_push_fact, (threatened & position.pieces(us) & ~position.by_kind[pawn]) != 0);
    }

    void add_ring() const {
        const int flip = (us == white ? 0 : 56) ^ (file_of(home) < 4 ? 7 : 0);
        for (const Square square : Squares{ring & theirs.all()}) {
            const int offset = (index(square) ^ flip) - (index(home) ^ flip) + 9;
            const int direction = (offset >> 3) * 3 + (offset & 7);
            const int defenders = int{has(ours.once, square)} + int{has(ours.twice, square)};
            add(first_ring_square + direction * 12 + int{has(position.pieces(us), square)} * 6 +
                int{has(theirs.twice, square)} * 3 + defenders);
        }
    }

    /// Our pieces that are pinned, and theirs that could uncover a check.
    void add_shields() const {
        const Bits snipers = (diagonals_of(home) & position.diagonal_sliders()) |
                             (straights_of(home) & position.straight_sliders());
        for (const Square sniper : Squares{snipers & position.pieces(them)}) {
            const Bits blockers = between(home, sniper) & position.occupied();
            if (count_bits(blockers) != 1) continue;
            const Square shield = first_square(blockers);
            add(first_shield + int{has(position.pieces(them), shield)} * 6 + position.kind_on(shield));
        }
    }

    void add_victims() const {
        const Bits up_to_bishops = theirs.by_kind[pawn] | theirs.by_kind[knight] | theirs.by_kind[bishop];
        const Bits up_to_rooks = up_to_bishops | theirs.by_kind[rook];
        const Bits outnumbered = (theirs.twice | (theirs.once & theirs.by_kind[king])) & ours.all() &
                                 ~(ours.twice | (ours.once & ring));
        for (const Square square : Squares{position.pieces(us) & ~bit(home) & theirs.all()}) {
            const int attacker = int{has(theirs.by_kind[pawn], square)} + int{has(up_to_bishops, square)} +
                                 int{has(up_to_rooks, square)};
            const int defence = int{has(ours.all(), square)} + int{has(outnumbered, square)};
            add(first_victim + position.kind_on(square) * 12 + attacker * 3 + defence);
        }
    }
};

}  // namespace

[[gnu::flatten]] void list_attack_facts(const Position& position, AttackFactsBySide& facts) {
    const std::array reaches{reach_of(position, white), reach_of(position, black)};
    for (const Side side : both_sides) {
        AttackFacts& own = facts[index(side)];
        const FactLister lister{position, side, reaches[index(side)], reaches[index(opponent(side))], own};
        lister.add_mobility();
        lister.add_safe_checks();
        lister.add_pawn_push();
        lister.add_ring();
        lister.add_shields();
        lister.add_victims();
        own.resize(std::min(own.size(), max_attack_facts));
    }
}

[[gnu::cold]] Position arrangement(const PieceSquares& piece_squares) {
    Position position;
    for (const int number : piece_squares) {
        position.put(static_cast<Side>(number / 64 / kind_count), static_cast<Kind>(number / 64 % kind_count),
                     static_cast<Square>(number % 64));
    }
    return position;
}

}  // namespace nihilo::chess
