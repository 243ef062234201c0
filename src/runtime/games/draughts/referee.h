// The course of a game: its start, the position after a move, and how it ends.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "games/draughts/position.h"
#include "games/game.h"

namespace nihilo::draughts {

template <const Variant& V>
struct Referee {
    static Position start();
    /// Half the time each side lacks one man, which makes draws rarer.
    static Position random_start(Random& random);
    /// Fills in what follows from the pieces and the mover.
    static Position completed(Position position);
    static Position play(const Position& position, Move move);

    static Verdict verdict(std::span<const Position> line);
    static std::optional<Score> score_by_rule(std::span<const Position> line, Ply ply) {
        const Counters& counters = line.back().counters;
        const bool counting = (counters.reversible | counters.lone_king | counters.balance) != 0;
        return counting || V.endings == Endings::turkish ? score_by_draw_rules(line, ply) : std::nullopt;
    }
    static Score score_without_moves(const Position& /*position*/, Ply ply) { return loss_in(ply); }
    static int lookback(const Position& position) {
        return std::min<int>(position.counters.reversible, max_lookback);
    }

private:
    static std::optional<Score> score_by_draw_rules(std::span<const Position> line, Ply ply);
};

}  // namespace nihilo::draughts
