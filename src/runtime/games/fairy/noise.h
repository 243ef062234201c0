// Which moves are noisy: captures, promotions that gain much, checks that count, and taking the flag.
#pragma once

#include "games/fairy/attacks.h"

namespace nihilo::fairy {

/// From where a piece would check the other king, as far as lines and leaps tell.
template <class Set>
Set checking_squares(const Tables& tables, const Position& position, Kind kind) {
    const Square king = position.king(opponent(position.mover));
    if (king == no_square) return {};
    const Movement& captures = tables.piece(position.mover, kind).captures;
    const Geometry& geometry = tables.geometry;
    Set open = ~geometry.lines.at<Set>(king) | geometry.ring.at<Set>(king);
    if (captures.straight) open |= geometry.seen_straight(king, as<Set>(position.occupied));
    if (captures.diagonal) open |= geometry.seen_diagonally(king, as<Set>(position.occupied));
    return open & tables.sources[index(position.mover)][king].at<Set>(kind);
}

/// Where the arrival of such a piece comes nearer the game's goal.
template <class Set>
Set goal_squares(const Tables& tables, const Position& position, Kind kind) {
    const Set flag = as<Set>(tables.piece(position.mover, kind).flag_goal);
    return tables.spec.check_counting ? flag | checking_squares<Set>(tables, position, kind) : flag;
}

/// Whether the move lands on one of `checking_squares`.
inline bool checks_directly(const Tables& tables, const Position& position, Move move) {
    const Square king = position.king(opponent(position.mover));
    return king != no_square && tables.sources[index(position.mover)][king].has(move.kind, move.to) &&
           has(checking_squares<SquareSet>(tables, position, move.kind), move.to);
}

/// Whether the move lands on one of `goal_squares`.
inline bool is_goal(const Tables& tables, const Position& position, Move move) {
    return has(tables.piece(position.mover, move.kind).flag_goal, move.to) ||
           (tables.spec.check_counting && checks_directly(tables, position, move));
}

bool is_noisy_in_general(const Tables& tables, const Position& position, Move move);

inline bool is_noisy(const Tables& tables, const Position& position, Move move) {
    if (tables.has_goals || (move.type != Move::Type::plain && move.type != Move::Type::drop))
        return is_noisy_in_general(tables, position, move);
    return position.cells[move.to] != empty_cell && position.captures_are_noisy;
}

}  // namespace nihilo::fairy
