#include "games/fairy/exchange.h"

#include <algorithm>

#include "games/fairy/effects.h"
#include "games/fairy/noise.h"

namespace nihilo::fairy {
namespace {

/// A check is worth this, divided by the checks that the side still needs.
constexpr int check_worth = 600;

int worth_on(const Tables& tables, const Position& position, Square square) {
    return tables.cells[position.cells[square]].worth;
}

/// What the opponent wins by capturing the piece that has moved.
int worth_on_arrival(const Tables& tables, const Position& position, Move move) {
    const int as_new = tables.cells[cell_of(position.mover, move.kind)].worth;
    if (move.is_drop()) return as_new;
    const Cell leaving = position.cells[move.from];
    return tables.cells[leaving].worth + tables.values[move.kind] - tables.values[tables.kind_of(leaving)];
}

/// For the mover, if these pieces all vanish.
int balance_of(const Tables& tables, const Position& position, SquareSet squares) {
    int balance = 0;
    for (const Square square : Each{squares}) {
        const bool ours = side_of(position.cells[square]) == position.mover;
        balance += ours ? -worth_on(tables, position, square) : worth_on(tables, position, square);
    }
    return balance;
}

template <class Set>
Square cheapest(const Tables& tables, const Position& position, Set pieces) {
    Square best = lowest(pieces);
    for (const Square square : Each{without_lowest(pieces)}) {
        if (worth_on(tables, position, square) < worth_on(tables, position, best)) best = square;
    }
    return best;
}

template <class Set>
Set left_standing(const Tables& tables, const Position& position, Move move) {
    Set squares = as<Set>(position.occupied);
    if (!move.is_drop()) squares ^= only<Set>(move.from);
    if (move.type == Move::Type::en_passant) squares ^= only<Set>(victim_square(tables, position, move));
    return squares;
}

/// An explosion leaves nothing to recapture. A quiet move risks the blast that a capture of its piece sets
/// off.
bool blast_nets_at_least(const Tables& tables, const Position& position, Move move, Score threshold) {
    if (is_capture(position, move)) return gain(tables, position, move) >= threshold;
    if (threshold > gain(tables, position, move)) return false;
    const auto standing = left_standing<SquareSet>(tables, position, move);
    const SquareSet takers = attackers(tables, position, opponent(position.mover), move.to, standing);
    if (!takers) return true;
    SquareSet blasted = tables.geometry.ring.at(move.to) & standing & tables.geometry.board;
    if (tables.spec.pawn != no_kind) blasted &= ~position.by_kind[tables.spec.pawn];
    if (!(takers & blasted)) blasted |= only(cheapest(tables, position, takers));
    return balance_of(tables, position, blasted) - worth_on_arrival(tables, position, move) >=
           threshold.value;
}

template <class Set>
bool exchange_nets_at_least(const Tables& tables, const Position& position, Move move, Score threshold) {
    // How far the side that captured last is above what it needs, if nothing more is taken.
    int surplus = (gain(tables, position, move) - threshold).value;
    if (surplus < 0) return false;
    int exposed = worth_on_arrival(tables, position, move);
    if (surplus >= exposed) return true;

    Set standing = left_standing<Set>(tables, position, move);
    const Set all_aiming = aiming_at<Set>(tables, position, opponent(position.mover), move.to);
    std::array<Set, 2> aiming{all_aiming, Set{}};  // The opponent's, and then the mover's.
    for (int turn = 0;; ++turn) {
        const bool mover_took_last = turn % 2 == 0;
        if (turn == 1) aiming[1] = aiming_at<Set>(tables, position, position.mover, move.to);
        const Set takers = attackers_among(tables, position, aiming[turn % 2] & standing, move.to, standing);
        if (!takers) return mover_took_last;

        // The other side needs to hold this one strictly below its need.
        surplus = exposed - surplus - 1;
        const Square from = cheapest(tables, position, takers);
        exposed = worth_on(tables, position, from);
        if (surplus >= exposed) return !mover_took_last;
        standing ^= only<Set>(from);
    }
}

}  // namespace

Score material(const Tables& tables, const Position& position) {
    int balance = 0;
    for (const Side side : both_sides) {
        int total = 0;
        for (Kind kind = 0; kind < tables.kinds; ++kind) {
            const int held = tables.spec.drops ? position.tally(side, kind) : 0;
            total += tables.values[kind] * (count(position.pieces(side, kind)) + held);
        }
        if (tables.spec.check_counting)
            total += check_worth / std::max(position.tally(side, checks_tally), 1);
        balance += side == position.mover ? total : -total;
    }
    return Score(balance);
}

int gain_in_general(const Tables& tables, const Position& position, Move move) {
    if (move.type == Move::Type::castling || move.type == Move::Type::pass) return 0;
    if (has(tables.piece(position.mover, move.kind).flag_goal, move.to)) return decisive_gain;
    int total = 0;
    if (tables.spec.check_counting && checks_directly(tables, position, move)) {
        const int needed = position.tally(position.mover, checks_tally);
        if (needed <= 1) return decisive_gain;
        total += check_worth / needed;
    }
    if (move.changes_kind())
        total += tables.values[move.kind] - tables.values[tables.kind_of(position.cells[move.from])];
    if (is_capture(position, move)) {
        total += worth_on(tables, position, victim_square(tables, position, move));
        if (tables.spec.explosions) {
            total += balance_of(tables, position, side_effects(tables, position, move));
            if (!includes(tables.spec.blast_immune, move.kind))
                total -= worth_on_arrival(tables, position, move);
        }
    }
    return std::clamp(total, -decisive_gain, decisive_gain);
}

bool see_at_least(const Tables& tables, const Position& position, Move move, Score threshold) {
    if (!tables.weighs_exchanges || move.type == Move::Type::castling || move.type == Move::Type::pass)
        return threshold <= draw_score || (tables.has_goals && is_goal(tables, position, move));
    if (tables.spec.explosions) return blast_nets_at_least(tables, position, move, threshold);
    return tables.wide ? exchange_nets_at_least<SquareSet>(tables, position, move, threshold)
                       : exchange_nets_at_least<Bits>(tables, position, move, threshold);
}

}  // namespace nihilo::fairy
