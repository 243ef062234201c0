#include "games/shogi/attack_facts.h"

#include <algorithm>

namespace nihilo::shogi {
namespace {

/// What one side attacks. The tally leaves out its king.
struct Reach : Tally {
    Bitboard king;
    Bitboard pawns;
    Bitboard up_to_knights;   ///< By pawns, lances or knights.
    Bitboard up_to_generals;  ///< By those, or by any other step of a piece.
    Bitboard bishops{};
    Bitboard rooks{};
};

/// A lance's squares, for all of `lances` at once. Each pass doubles the length (Kogge-Stone fill).
template <Side Us>
Bitboard lance_fill(Bitboard lances, Bitboard empty) {
    const auto ahead = [](Bitboard squares, int ranks) {
        return Us == Side::first ? Bitboard{squares.low >> ranks, squares.high >> ranks}
                                 : Bitboard{squares.low << ranks, squares.high << ranks};
    };
    Bitboard open = empty - far_ranks(Us, 1);
#pragma GCC unroll 3
    for (int ranks = 1; ranks <= 4; ranks *= 2) {
        lances |= open & ahead(lances, ranks);
        open &= ahead(open, ranks);
    }
    return ahead(lances, 1);
}

/// Whole sets of pieces take each step together, since a loop over them would be mispredicted.
template <Side Us>
void find_steps(const Position& position, Reach& reach) {
    constexpr Side them = opponent(Us);
    const Bitboard own = position.pieces(Us);
    reach.king = king_attacks(position.king(Us));
    reach.pawns = reach.once = advanced(Us, position.pawns() & own);
    const Bitboard knights = advanced(Us, advanced(Us, position.knights() & own));
    reach.add(next_file(knights));
    reach.add(previous_file(knights));
    reach.add(lance_fill<Us>(position.lances() & own, whole_board - position.occupied()));
    reach.up_to_knights = reach.once;

    const Bitboard generals = (position.golds() | position.silvers()) & own;
    const Bitboard straight = (position.golds() | (position.bishops() & position.crowned())) & own;
    const Bitboard slanting = (position.silvers() | (position.rooks() & position.crowned())) & own;
    reach.add(stepped(Us, straight | generals));
    reach.add(stepped(them, straight));
    Tally sideways{straight};
    sideways.add(stepped(Us, slanting | generals));
    sideways.add(stepped(them, slanting));
    reach.add(next_file(sideways.once));
    reach.add(previous_file(sideways.once));
    reach.twice |= next_file(sideways.twice) | previous_file(sideways.twice);
    reach.up_to_generals = reach.once;
}

struct Slider {
    Bitboard squares;
    Piece piece;
};
using Sliders = FixedList<Slider, 4>;

Sliders find_slides(const Position& position, std::array<Reach, 2>& reaches) {
    Sliders sliders;
    const auto add = [&](Square from, Bitboard squares, Bitboard Reach::* kind) {
        const Piece piece = position.piece_on(from);
        Reach& reach = reaches[index(side_of(piece))];
        reach.add(squares);
        reach.*kind |= squares;
        sliders.push_back({squares, piece});
    };
    for (const Square from : position.bishops())
        add(from, bishop_attacks(from, position.occupied()), &Reach::bishops);
    for (const Square from : position.rooks())
        add(from, rook_attacks(from, position.occupied()), &Reach::rooks);
    return sliders;
}

/// Lists one side's facts, but for those of mobility.
struct FactLister {
    const Position& position;
    Side us;
    const Reach& ours;
    const Reach& theirs;
    AttackFacts& facts;
    Side them = opponent(us);
    Square king = position.king(us);
    Bitboard attacked = theirs.once | theirs.king;
    Bitboard defended = ours.once | ours.king;

    void add(int fact, bool holds = true) const { facts.push_back_if(holds, attack_piece_square(us, fact)); }
    /// `&&` would branch.
    static bool both(bool one, bool other) { return (int{one} & int{other}) != 0; }

    void add_safe_checks() const {
        const Bitboard diagonals = bishop_attacks(king, position.occupied());
        const Bitboard lines = rook_attacks(king, position.occupied());
        const Bitboard for_drops = whole_board - position.occupied() - ours.once - (ours.king - attacked);
        const auto add_drop = [&](Kind kind, Bitboard checking) {
            checking &= for_drops;
            const bool beside = (checking & ours.king).any();
            add(first_drop_check + 2 * (index(kind) - index(Kind::lance)) + int{beside},
                both(position.hand(them).has(kind), checking.any()));
        };
        add_drop(Kind::lance, lines & lance_line(us, king));
        add_drop(Kind::knight, knight_attacks(us, king));
        add_drop(Kind::silver, silver_attacks(us, king));
        add_drop(Kind::bishop, diagonals);
        add_drop(Kind::rook, lines);
        add_drop(Kind::gold, gold_attacks(us, king));

        const Bitboard for_moves =
            whole_board - position.pieces(them) - ours.once - (ours.king - theirs.twice);
        add(first_slide_check, (diagonals & theirs.bishops & for_moves).any());
        add(first_slide_check + 1, (lines & theirs.rooks & for_moves).any());
    }

    void add_ring() const {
        const bool on_left_wing = file_of(seen_by(us, king)) > board_width / 2;
        const int inwards = on_left_wing == (us == Side::first) ? -1 : 1;
        for (const Square square : ours.king& attacked) {
            const int across = (file_of(square) - file_of(king)) * inwards + 1;
            const int along = (rank_of(king) - rank_of(square)) * forward_step(us) + 1;
            const int content = int{position.occupied().has(square)} + int{position.pieces(us).has(square)};
            const int defenders = int{ours.once.has(square)} + int{ours.twice.has(square)};
            add(first_ring_square + (3 * across + along) * 18 + content * 6 +
                int{theirs.twice.has(square)} * 3 + defenders);
        }
    }

    void add_promotions() const {
        const Bitboard open = promotion_zone(them) - position.pieces(them) - defended;
        const Bitboard weak = promotion_zone(them) & (theirs.twice - ours.twice);
        const Bitboard unpromoted = position.pieces(them) - position.crowned();
        add(first_promotion, (theirs.pawns & (open | weak)).any());
        add(first_promotion + 1,
            both((theirs.bishops & open).any(), (position.bishops() & unpromoted).any()));
        add(first_promotion + 2, both((theirs.rooks & open).any(), (position.rooks() & unpromoted).any()));
    }

    void add_victims() const {
        const Bitboard outnumbered = (theirs.twice & defended) - ours.twice - (ours.once & ours.king);
        const Bitboard up_to_steps = theirs.up_to_generals | theirs.king;
        for (const Square square : (position.pieces(us) - only(king)) & attacked) {
            const int attacker = int{theirs.pawns.has(square)} + int{theirs.up_to_knights.has(square)} +
                                 int{up_to_steps.has(square)};
            const int defence = int{defended.has(square)} + int{outnumbered.has(square)};
            add(first_victim + (index(position.kind_on(square)) - 1) * 12 + attacker * 3 + defence);
        }
    }
};

}  // namespace

[[gnu::flatten]] void list_attack_facts(const Position& position, AttackFactsBySide& facts) {
    std::array<Reach, 2> reaches;
    find_steps<Side::first>(position, reaches[0]);
    find_steps<Side::second>(position, reaches[1]);
    for (const auto [squares, piece] : find_slides(position, reaches)) {
        const Side side = side_of(piece);
        const Reach& theirs = reaches[index(opponent(side))];
        const Kind kind = kind_of(piece);
        const int slider = index(unpromoted(kind)) - index(Kind::bishop) + 2 * int{is_promoted(kind)};
        const int free = (squares - position.pieces(side) - theirs.once - theirs.king).count();
        facts[index(side)].push_back(attack_piece_square(side, first_mobility + slider * 17 + free));
    }
    for (const Side side : both_sides) {
        AttackFacts& own = facts[index(side)];
        const FactLister lister{position, side, reaches[index(side)], reaches[index(opponent(side))], own};
        if (lister.king != Square::none) {
            lister.add_safe_checks();
            lister.add_ring();
        }
        lister.add_promotions();
        lister.add_victims();
        own.resize(std::min(own.size(), max_attack_facts));
    }
}

[[gnu::cold]] Position arrangement(const PieceSquares& piece_squares) {
    Setup setup;
    for (const int number : piece_squares) {
        const int plane = number / square_count;
        if (number < first_hand_piece_square) {
            setup.board[number % square_count] = make_piece(static_cast<Side>(plane / kinds_on_board),
                                                            static_cast<Kind>(plane % kinds_on_board + 1));
        }
        // The facts ask only whether a hand has a kind at all.
        for (const Side side : both_sides) {
            for (const Kind kind : hand_kinds)
                setup.hands[index(side)][index(kind)] += int{number == hand_piece_square(side, kind, 0)};
        }
    }
    return Position(setup);
}

}  // namespace nihilo::shogi
