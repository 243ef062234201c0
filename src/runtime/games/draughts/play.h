// The position after a move, with its counts.
#pragma once

#include "games/draughts/captures.h"

namespace nihilo::draughts {

/// The most that a small ending has.
inline constexpr int most_ending_pieces = 7;

/// What a lone king faces. The attackers always include a king.
enum class LoneKing : std::uint8_t { none, against_two_at_most, against_three };

inline LoneKing lone_king_ending(const Position& position) {
    const int pieces = count_bits(position.occupied());
    if (pieces > 4 || !position.both_have_kings()) return LoneKing::none;
    if (several_bits(position.sides[0]) && several_bits(position.sides[1])) return LoneKing::none;
    return pieces == 4 ? LoneKing::against_three : LoneKing::against_two_at_most;
}

/// Whether the lone king is the only piece on the long diagonal.
inline bool holds_long_diagonal(const Grid& grid, const Position& position) {
    const Bits lone_king = position.sides[several_bits(position.sides[0]) ? 1 : 0];
    return (position.occupied() & grid.long_diagonal()) == lone_king;
}

constexpr std::uint8_t one_more(std::uint8_t plies) {
    return plies == 255 ? plies : static_cast<std::uint8_t>(plies + 1);
}

/// Sets the counters of a small ending with kings on both sides. The move that begins an ending is not
/// counted.
template <class Source>
void count_ending(const Variant& given, const Position& before, Move move, Position& after) {
    const Variant& variant = Source::rules(given);
    if (variant.endings == Endings::russian && !move.crowns && move.captured == 0) {
        after.counters.balance = one_more(before.counters.balance);
    }
    const LoneKing ending = lone_king_ending(after);
    if (ending == LoneKing::none || ending != lone_king_ending(before)) return;
    const bool paused = variant.endings == Endings::russian && ending == LoneKing::against_three &&
                        !holds_long_diagonal(variant.grid, after);
    after.counters.lone_king = paused ? before.counters.lone_king : one_more(before.counters.lone_king);
}

/// A run ends with any other move of its side, with its king, and with its side's last man.
inline void count_king_runs(const Position& before, Move move, Position& after) {
    const Side us = before.mover;
    if (move.captured == 0 && before.is_king(move.from) && after.men(us) != 0) {
        const KingRun run = before.king_runs[index(us)];
        after.king_runs[index(us)] = KingRun::of(move.to, run.king() == move.from ? run.steps() + 1 : 1);
    }
    const KingRun theirs = before.king_runs[index(after.mover)];
    if (after.men(after.mover) != 0 && (move.captured & bit(theirs.king())) == 0) {
        after.king_runs[index(after.mover)] = theirs;
    }
}

template <class Source>
Position play(const Variant& given, const Position& position, Move move) {
    const Variant& variant = Source::rules(given);
    const Grid& grid = variant.grid;
    const bool king = position.is_king(move.from);
    const Bits vacated = bit(move.from) | move.captured;
    const Bits arrival = bit(move.to);

    // The arrival comes last, since a capture can end on a square that it has vacated.
    Position next;
    next.sides[0] = (position.sides[0] & ~vacated) | (position.mover == Side::first ? arrival : 0);
    next.sides[1] = (position.sides[1] & ~vacated) | (position.mover == Side::first ? 0 : arrival);
    next.all_kings = (position.all_kings & ~vacated) | (king || move.crowns ? arrival : 0);
    next.mover = opponent(position.mover);
    next.must_capture = capturers(variant, next, next.mover) != 0;
    if (variant.endings == Endings::turkish) next.plays_on_with_one_each = position.plays_on_with_one_each;
    if (variant.king_run_limit != 0) count_king_runs(position, move, next);

    const bool sideways = !grid.diagonal && grid.rank_of(move.from) == grid.rank_of(move.to);
    if ((king || sideways) && move.captured == 0) {
        next.counters.reversible = one_more(position.counters.reversible);
    }
    if ((variant.endings == Endings::international || variant.endings == Endings::russian) &&
        count_bits(next.occupied()) <= most_ending_pieces && next.both_have_kings()) {
        count_ending<Source>(given, position, move, next);
    }
    return next;
}

}  // namespace nihilo::draughts
