// The course of a game: where it may begin, and how it ends.
#pragma once

#include <optional>
#include <span>

#include "games/draughts/variant.h"
#include "games/game.h"

namespace nihilo::draughts {

/// Fills in what follows from the pieces and the mover. Refuses a position with more captures than fit.
Result<Position> accept(const Variant& variant, const Result<Position>& read);
/// Half the time each side lacks one man, which makes draws rarer.
Position random_start(const Variant& variant, Random& random);

Verdict verdict(const Variant& variant, std::span<const Position> line);

std::optional<Score> score_by_any_rule(const Variant& variant, std::span<const Position> line, Ply ply);
inline std::optional<Score> score_by_rule(const Variant& variant, std::span<const Position> line, Ply ply) {
    const bool may_end = line.back().counters.all() != 0 || variant.endings == Endings::turkish ||
                         variant.goal == Goal::first_king;
    return may_end ? score_by_any_rule(variant, line, ply) : std::nullopt;
}
constexpr Score score_without_moves(const Variant& variant, Ply ply) {
    return variant.goal == Goal::giveaway ? win_in(ply) : loss_in(ply);
}

DrawCounters running_counters(const Variant& variant, const Position& position);
Position played_on(const Variant& variant, Position position, int plies);

}  // namespace nihilo::draughts
