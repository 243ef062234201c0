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
        const bool counting = line.back().counters.all() != 0;
        return counting || V.endings == Endings::turkish ? score_by_draw_rules(line, ply) : std::nullopt;
    }
    static DrawCounters draw_counters(const Position& position) {
        return position.counters.all() == 0 ? DrawCounters{} : running_counters(position);
    }
    static Position played_on(Position position, int plies);
    static Score score_without_moves(const Position& /*position*/, Ply ply) { return loss_in(ply); }
    static int lookback(const Position& position) {
        return std::min<int>(position.counters.reversible, max_lookback);
    }

private:
    static DrawCounters running_counters(const Position& position);
    static std::optional<Score> score_by_draw_rules(std::span<const Position> line, Ply ply);
};

}  // namespace nihilo::draughts
