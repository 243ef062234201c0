#include "games/shogi/mate.h"

#include "core/fixed_list.h"

namespace nihilo::shogi {
namespace {

/// Where a piece must be to attack a neighbour of a king, or to give it a close check in one move.
struct Vicinity {
    Bitboard steppers;
    Bitboard lances;
};

constexpr auto vicinities = [] {
    BySquare<Vicinity> table{};
    const auto within = [](int a, int b, int limit) { return a - b <= limit && b - a <= limit; };
    for (const Square king : all_squares) {
        for (const Square square : all_squares) {
            if (within(file_of(king), file_of(square), 1)) table[index(king)].lances |= only(square);
            if (within(file_of(king), file_of(square), 2) && within(rank_of(king), rank_of(square), 4)) {
                table[index(king)].steppers |= only(square);
            }
        }
    }
    return table;
}();

/// Picks out the few close checks that take away every flight square, and only tests those in full.
class MateFinder {
public:
    explicit MateFinder(const Position& position) : position_(position) {
        const Bitboard own = position.pieces(mover_);
        const Vicinity& vicinity = vicinities[index(king_)];
        const Bitboard sliders =
            position.bishops() | position.rooks() | (position.lances() & vicinity.lances);
        const Bitboard close_squares = ring_ | knight_attacks(opponent(mover_), king_);
        Bitboard covered{};
        for (const Square from : own&(vicinity.steppers | sliders)) {
            const Bitboard reach = attacks(mover_, position.kind_on(from), from, blockers_) & close_squares;
            if (reach.empty()) continue;
            covered |= reach;
            if ((reach - own).any()) approaches_.push_back({from, reach - own});
        }
        flights_ = ring_ - position.pieces(opponent(mover_)) - covered;
    }

    std::optional<Move> find_drop() const {
        const Hand hand = position_.hand(mover_);
        // The king would take an unprotected piece beside it.
        const Bitboard targets = whole_board - position_.occupied() - flights_;
        for (const Kind kind :
             {Kind::gold, Kind::silver, Kind::rook, Kind::bishop, Kind::lance, Kind::knight}) {
            if (!hand.has(kind)) continue;
            for (const Square to : attacks(opponent(mover_), kind, king_, whole_board) & targets) {
                if (mates(Square::none, to, kind)) return Move::drop(kind, to);
            }
        }
        return std::nullopt;
    }

    std::optional<Move> find_board_move() const {
        for (auto [from, targets] : approaches_) {
            const Kind kind = position_.kind_on(from);
            if (kind == Kind::king) continue;
            if (position_.pinned().has(from)) targets &= ray_through(position_.king(mover_), from);
            for (const Square to : targets) {
                if (may_promote(mover_, kind, from, to) && mates(from, to, promoted(kind)))
                    return Move::on_board(from, to, true);
                // A piece that gives check is not on a dead square, so it may decline to promote.
                if (mates(from, to, kind)) return Move::on_board(from, to);
            }
        }
        return std::nullopt;
    }

private:
    /// A piece, and the squares close to the king that it can move to.
    struct Approach {
        Square from;
        Bitboard targets;
    };

    bool mates(Square from, Square to, Kind kind) const {
        const Bitboard reach = attacks(mover_, kind, to, blockers_ - only(from));
        return ((flights_ | only(king_)) - reach).empty() && close_check_mates(position_, from, to, kind);
    }

    const Position& position_;
    Side mover_ = position_.mover();
    Square king_ = position_.king(opponent(mover_));
    Bitboard ring_ = king_attacks(king_);
    Bitboard blockers_ = position_.occupied() - only(king_);
    Bitboard flights_;  ///< Where the king could step now. The checking piece has to cover them all.
    FixedList<Approach, 40> approaches_;
};

}  // namespace

bool close_check_mates(const Position& position, Square from, Square to, Kind kind) {
    const Side mover = position.mover();
    const Side enemy = opponent(mover);
    const Square king = position.king(enemy);
    const Bitboard helpers = position.pieces(mover) - only(from);
    const Bitboard defenders = position.pieces(enemy) - only(to) - only(king);
    // Without the king, which cannot hide behind itself.
    const Bitboard blockers = helpers | defenders | only(to);

    const Bitboard take = king_attacks(king) & only(to);
    if (take.any() && !position.any_attacker(mover, helpers, to, blockers)) return false;
    for (const Square defender : position.attackers(enemy, defenders, to, blockers | only(king))) {
        if (position.sliding_attackers(mover, helpers, king, blockers - only(defender)).empty()) return false;
    }
    for (const Square flight : king_attacks(king) - defenders - take - attacks(mover, kind, to, blockers)) {
        if (!position.any_attacker(mover, helpers, flight, blockers)) return false;
    }
    return true;
}

std::optional<Move> mate_in_one(const Position& position) {
    if (position.in_check() || position.king(opponent(position.mover())) == Square::none) return std::nullopt;
    const MateFinder finder(position);
    if (const auto drop = finder.find_drop()) return drop;
    return finder.find_board_move();
}

}  // namespace nihilo::shogi
