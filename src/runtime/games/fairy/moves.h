// Legal moves, and their codes.
//
// A move's code is 1 + to + 128 * from + 16384 * variation. The variation is 1 if the piece turns over or is
// dropped so, 2 if it turns back, and otherwise 0. A pawn's promotion has variation 3, and in place of its
// squares its place in the list of all that the rules allow, which is in order of origin, target and kind.
#pragma once

#include <optional>

#include "games/fairy/tables.h"

namespace nihilo::fairy {

/// Noisy moves win material or come nearer the game's goal: see `is_noisy`.
enum class Selection : std::uint8_t { noisy, quiet, all };

/// Appends them. A position that has its `finish` has none.
void add_legal_moves(const Tables& tables, const Position& position, MoveList& moves,
                     Selection selection = Selection::all);

bool has_legal_move(const Tables& tables, const Position& position);

inline constexpr int codes_per_variation = 1 << 14;
inline constexpr int max_pawn_promotions = codes_per_variation - 1;

int place_of_pawn_promotion(const Tables& tables, Move move);

inline std::uint16_t code_of(const Tables& tables, Move move) {
    const int place = move.type == Move::Type::pawn_promotion ? place_of_pawn_promotion(tables, move)
                                                              : move.to + 128 * move.from;
    return static_cast<std::uint16_t>(1 + place + codes_per_variation * (static_cast<int>(move.type) & 3));
}

/// The legal move with that code. Any code is safe.
std::optional<Move> move_with_code(const Tables& tables, const Position& position, std::uint16_t code);

}  // namespace nihilo::fairy
