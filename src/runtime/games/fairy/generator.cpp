#include "games/fairy/generator.h"

namespace nihilo::fairy {
namespace {

bool may_capture_en_passant(const Tables& tables, const Position& position, Square from, Square to) {
    const Side us = position.mover;
    const PieceTables& piece = tables.piece(position.cells[from]);
    if (piece.kind == tables.spec.pawn) return has(pawn_attacks(tables, us, only(from)), to);
    const auto reaches = [&](const Movement& movement) {
        return has(destinations(tables.geometry, movement, from, position.occupied), to);
    };
    return reaches(piece.captures) && !reaches(piece.moves) && !reaches(piece.initial_moves);
}

bool may_castle(const Tables& tables, const Position& position, Move move) {
    const Side us = position.mover;
    const CastlingTargets targets = castling_targets(tables.spec, us, move);
    const SquareSet king_path =
        (tables.geometry.between[move.from].at(targets.king) | only(targets.king)) & ~only(move.from);
    const SquareSet rook_path = tables.geometry.between[move.to].at(targets.rook) | only(targets.rook);
    if ((king_path | rook_path) & position.occupied & ~only(move.from) & ~only(move.to)) return false;
    if (move.kind != tables.spec.king) return true;

    for (const Square square : Each{king_path}) {
        if (is_attacked_by(tables, position, opponent(us), square) ||
            faces_king(tables, position, square, position.occupied ^ only(move.from))) {
            return false;
        }
    }
    // In Chess960 the rook may be all that shields the king's target.
    return !attackers(tables, position, opponent(us), targets.king, position.occupied ^ only(move.to)) &&
           !(tables.has_unusual_attacks && exposes_king(tables, position, move));
}

}  // namespace

SquareSet enclosing_drop_squares(const Tables& tables, const Position& position) {
    const Geometry& geometry = tables.geometry;
    const Spec& spec = tables.spec;
    const SquareSet empty = geometry.board & ~position.occupied;
    if (spec.enclosing_drop_start & empty) return spec.enclosing_drop_start;
    if (spec.enclosing_drop == Enclosing::top) return position.occupied << spec.files | geometry.ranks[0];

    const SquareSet ours = position.pieces(position.mover);
    const SquareSet theirs = position.pieces(opponent(position.mover));
    SquareSet allowed{};
    for (const Square square : Each{empty}) {
        const SquareSet ring = geometry.ring.at(square);
        bool suits = false;
        if (spec.enclosing_drop == Enclosing::reversi) {
            suits = (ring & theirs) && (geometry.seen(square, geometry.board & ~theirs) & ~ring & ours);
        } else if (spec.enclosing_drop == Enclosing::snort) {
            suits = !(geometry.seen_straight(square, everywhere) & theirs);
        } else {
            suits = static_cast<bool>(ring & ours);
        }
        if (suits) allowed |= only(square);
    }
    return allowed;
}

Move* add_en_passant(const Tables& tables, const Position& position, SquareSet origins, SquareSet targets,
                     Move* out) {
    const Spec& spec = tables.spec;
    const Side us = position.mover;
    for (const Kind kind :
         each_kind((spec.of(us).en_passant_kinds | only_kind(spec.pawn)) & ~only_kind(spec.king))) {
        for (const Square to : Each{targets & position.en_passant & ~position.occupied}) {
            const SquareSet near =
                kind == spec.pawn ? tables.geometry.ring.at(to) : tables.sources[index(us)][to].at(kind);
            for (const Square from : Each{origins & near & position.pieces(us, kind)}) {
                const Move move{from, to, Move::Type::en_passant, kind};
                if (may_capture_en_passant(tables, position, from, to) &&
                    victim_square(tables, position, move) != no_square &&
                    !exposes_king(tables, position, move)) {
                    *out++ = move;
                }
            }
        }
    }
    return out;
}

Move* add_castling(const Tables& tables, const Position& position, Move* out) {
    const auto& squares = position.castling[index(position.mover)];
    if (position.checkers) return out;
    for (const int wing : {kingside, queenside}) {
        if (squares[wing] == no_square) continue;
        const Move move{squares[castler], squares[wing], Move::Type::castling,
                        tables.kind_of(position.cells[squares[castler]])};
        if (may_castle(tables, position, move)) *out++ = move;
    }
    return out;
}

}  // namespace nihilo::fairy
