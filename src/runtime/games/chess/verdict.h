// When a game of chess ends. The fifty-move rule and threefold repetition end it without a claim.
#pragma once

#include <span>

#include "games/chess/moves.h"
#include "games/repetition.h"

namespace nihilo::chess {

/// No series of legal moves can mate: a lone minor piece at most, or bishops of one square colour only.
inline bool insufficient_material(const Position& position) {
    if ((position.by_kind[pawn] | position.straight_sliders()) != 0) return false;
    const Bits minors = position.by_kind[knight] | position.by_kind[bishop];
    if (!several_bits(minors)) return true;
    return position.by_kind[knight] == 0 && ((minors & dark_squares) == 0 || (minors & ~dark_squares) == 0);
}

inline bool repeated(std::span<const Position> line, int recent) {
    return is_repeated(line, line.back().reversible_plies, recent,
                       [](const Position& a, const Position& b) { return a.hash == b.hash; });
}

inline Verdict verdict(std::span<const Position> line) {
    const Position& now = line.back();
    if (!has_legal_move(now)) {
        return now.checkers != 0 ? Verdict{win_for(opponent(now.mover)), "checkmate"}
                                 : Verdict{Outcome::draw, "stalemate"};
    }
    if (insufficient_material(now)) return {Outcome::draw, "insufficient material"};
    if (now.halfmove_clock >= fifty_move_plies) return {Outcome::draw, "fifty-move rule"};
    if (repeated(line, 0)) return {Outcome::draw, "threefold repetition", Ending::repetition};
    return {};
}

inline bool is_drawn_in_search(std::span<const Position> line, Ply ply) {
    const Position& now = line.back();
    if (now.halfmove_clock >= fifty_move_plies) return now.checkers == 0 || has_legal_move(now);
    return insufficient_material(now) || repeated(line, ply.value - 1);
}

}  // namespace nihilo::chess
