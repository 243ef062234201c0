#include "games/shogi/exchange.h"

namespace nihilo::shogi {
namespace {

/// The piece that costs least to lose. A king comes last.
Square cheapest(const Position& position, Bitboard pieces) {
    Square best = Square::none;
    int lowest = mate_score.value;
    for (const Square square : pieces) {
        const Kind kind = position.kind_on(square);
        const int value = kind == Kind::king ? mate_score.value - 1 : capture_value(kind);
        if (value < lowest) {
            lowest = value;
            best = square;
        }
    }
    return best;
}

}  // namespace

bool see_at_least(const Position& position, Move move, Score threshold) {
    // How far the side that moved last is above what it needs, if nothing more is taken.
    int surplus = (gain(position, move) - threshold).value;
    if (surplus < 0) return false;

    const Square target = move.to();
    Bitboard remaining =
        position.occupied() - only(target) - only(move.is_drop() ? Square::none : move.from());
    Kind exposed = position.arriving(move);
    for (Side last = position.mover();; last = opponent(last)) {
        const bool mover_took_last = last == position.mover();
        if (exposed != Kind::king && surplus >= capture_value(exposed)) return mover_took_last;
        const Side next = opponent(last);
        const Bitboard takers =
            position.attackers(next, position.pieces(next) & remaining, target, remaining);
        if (takers.empty()) return mover_took_last;
        if (exposed == Kind::king) return !mover_took_last;

        // The other side needs to hold this one strictly below its need.
        surplus = capture_value(exposed) - surplus - 1;
        const Square from = cheapest(position, takers);
        exposed = position.kind_on(from);
        remaining -= only(from);
    }
}

}  // namespace nihilo::shogi
