// Finds the moves that capture nothing. generator.h says what each function is for.
#pragma once

#include "games/draughts/variant.h"

namespace nihilo::draughts {

/// The mover's kings, but for one that has used up its run.
template <class Source>
Bits free_kings(const Variant& given, const Position& position) {
    const int limit = Source::rules(given).king_run_limit;
    const KingRun run = position.king_runs[index(position.mover)];
    return position.kings(position.mover) & ~(limit != 0 && run.steps() >= limit ? bit(run.king()) : 0);
}

template <class Source>
Bits king_steps(const Variant& given, const Position& position, Square king) {
    const Variant& variant = Source::rules(given);
    Bits targets = 0;
    for (Direction direction = 0; direction < direction_count; ++direction) {
        targets |= variant.flying_kings ? variant.grid.slide(king, direction, position.occupied())
                                        : variant.grid.step(bit(king), direction);
    }
    return targets & (variant.grid.squares ^ position.occupied());
}

template <class Source>
[[gnu::always_inline]] inline Bits man_steps(const Variant& given, const Position& position, Bits men,
                                             int which) {
    const Grid& grid = Source::rules(given).grid;
    return grid.step(men, grid.man_direction(position.mover, which)) & (grid.squares ^ position.occupied());
}

enum class Steps : std::uint8_t { all, crowning, quiet };

template <class Source, Steps Kind>
void add_steps(const Variant& given, const Position& position, MoveList& moves) {
    const Grid& grid = Source::rules(given).grid;
    const Bits last_row = grid.crowning_row(position.mover);
    const Bits allowed = Kind == Steps::all ? ~Bits{0} : Kind == Steps::crowning ? last_row : ~last_row;
    const Bits men = position.men(position.mover);
    // A local cursor, since the compiler must assume that storing a square could change the list's size.
    Move* next = moves.end();
    for (int which = 0; which < grid.man_direction_count(); ++which) {
        const int offset = grid.offset(grid.man_direction(position.mover, which));
        for (const Square to : EachSquare{man_steps<Source>(given, position, men, which) & allowed}) {
            const bool crowns = Kind == Steps::all ? (bit(to) & last_row) != 0 : Kind == Steps::crowning;
            *next++ = {0, static_cast<Square>(index(to) - offset), to, crowns};
        }
    }
    for (const Square from : EachSquare{Kind == Steps::crowning ? 0 : free_kings<Source>(given, position)}) {
        for (const Square to : EachSquare{king_steps<Source>(given, position, from)})
            *next++ = {0, from, to, false};
    }
    moves.resize(static_cast<int>(next - moves.begin()));
}

template <class Source>
int count_steps(const Variant& given, const Position& position) {
    int count = 0;
    for (int which = 0; which < Source::rules(given).grid.man_direction_count(); ++which) {
        count += count_bits(man_steps<Source>(given, position, position.men(position.mover), which));
    }
    for (const Square king : EachSquare{free_kings<Source>(given, position)}) {
        count += count_bits(king_steps<Source>(given, position, king));
    }
    return count;
}

template <class Source>
std::optional<Move> find_step(const Variant& given, const Position& position, int code) {
    if (code >= 64 * 64) return std::nullopt;
    const Grid& grid = Source::rules(given).grid;
    const auto from = static_cast<Square>(code / 64);
    const auto to = static_cast<Square>(code % 64);
    if ((free_kings<Source>(given, position) & bit(from)) != 0) {
        if ((king_steps<Source>(given, position, from) & bit(to)) == 0) return std::nullopt;
        return Move{0, from, to, false};
    }
    Bits targets = 0;
    for (int which = 0; which < grid.man_direction_count(); ++which) {
        targets |= man_steps<Source>(given, position, position.men(position.mover) & bit(from), which);
    }
    if ((targets & bit(to)) == 0) return std::nullopt;
    return Move{0, from, to, (bit(to) & grid.crowning_row(position.mover)) != 0};
}

}  // namespace nihilo::draughts
