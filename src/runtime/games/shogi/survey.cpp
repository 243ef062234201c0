#include "games/shogi/survey.h"

namespace nihilo::shogi {
namespace {

/// The squares that one side attacks, gathered from its cheapest pieces up.
class Coverage {
public:
    Coverage(const Position& position, Side side)
        : position_(position),
          side_(side),
          tally_{advanced(side, position.pawns() & position.pieces(side))} {}

    Bitboard once() const { return tally_.once; }
    Bitboard twice() const { return tally_.twice; }

    void add_lances_and_knights() {
        add<Kind::lance>(position_.lances());
        add<Kind::knight>(position_.knights());
    }
    void add_generals() {
        add<Kind::silver>(position_.silvers());
        add<Kind::gold>(position_.golds());
    }
    void add_the_rest() {
        add<Kind::bishop>(position_.bishops());
        add<Kind::rook>(position_.rooks());
        // A horse or a dragon thus counts twice on the squares beside it that it also slides to.
        add<Kind::king>(position_.crowned());
    }

private:
    template <Kind Moving>
    void add(Bitboard pieces) {
        for (const Square from : pieces& position_.pieces(side_)) {
            tally_.add(attacks(side_, Moving, from, position_.occupied()));
        }
    }

    const Position& position_;
    Side side_;
    Tally tally_;
};

}  // namespace

Survey::Survey(const Position& position) {
    const Side them = opponent(position.mover());
    Coverage theirs(position, them);
    by_lower_tiers_[1] = theirs.once();
    theirs.add_lances_and_knights();
    by_lower_tiers_[2] = theirs.once();
    theirs.add_generals();
    by_lower_tiers_[3] = theirs.once();
    theirs.add_the_rest();
    attacked_ = theirs.once();

    Coverage ours(position, position.mover());
    ours.add_lances_and_knights();
    ours.add_generals();
    ours.add_the_rest();
    hanging_ = attacked_ - ours.once();
    weakly_held_ = attacked_ - ours.twice();

    const Square king = position.king(them);
    if (king == Square::none) return;
#pragma GCC unroll 14
    for (int kind = 1; kind <= index(Kind::dragon); ++kind) {
        checking_[kind] = attacks(them, static_cast<Kind>(kind), king, position.occupied());
    }
}

}  // namespace nihilo::shogi
