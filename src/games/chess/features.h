// What a network sees of a chess position. The anchor is the king's square.
#pragma once

#include "core/features.h"
#include "games/chess/position.h"

namespace nihilo::chess {

constexpr Placement placement_of(Side side, Kind kind, Square square) {
    return static_cast<Placement>((index(side) * kind_count + kind) * 64 + index(square));
}

inline void list_placements(const Position& position, Placements& placements) {
    Placement* out = placements.begin();
    for (const Side side : both_sides) {
        for (const Square square : Squares{position.pieces(side)}) {
            *out++ = placement_of(side, position.kind_on(square), square);
        }
    }
    placements.resize(static_cast<int>(out - placements.begin()));
}

inline void list_changes(const Position& position, Move move, Changes& changes) {
    const Side us = position.mover;
    const Kind kind = position.kind_on(move.from());
    changes.removed.push_back(placement_of(us, kind, move.from()));
    if (move.type() == Move::castling) {
        changes.removed.push_back(placement_of(us, rook, move.to()));
        changes.added.push_back(placement_of(us, king, move.king_target()));
        changes.added.push_back(placement_of(us, rook, move.rook_target()));
        return;
    }
    changes.added.push_back(placement_of(us, move.arriving(kind), move.to()));
    if (const Kind victim = position.victim(move); victim != no_kind) {
        const Square square = move.victim_square();
        changes.removed.push_back(placement_of(opponent(us), victim, square));
    }
}

Result<FeatureMap> feature_map(const FeatureSet& set);

}  // namespace nihilo::chess
