#include "games/fairy/drawing.h"

#include <algorithm>

#include "games/fairy/fen.h"
#include "games/fairy/notation.h"

namespace nihilo::fairy {
namespace {

int diagram_cell(const Spec& spec, Square square) {
    return spec.square_at(spec.file_of(square), spec.relative_rank(black, spec.rank_of(square)));
}

/// As in shogi, a piece that has turned over is known by what it was, but for the dragon and the horse.
std::string drawn_name(const Spec& spec, Kind kind, Kind origin = no_kind) {
    const std::string& name = spec.pieces[kind].name;
    if (origin == no_kind || name == "dragon" || name == "horse") return name;
    return "promoted " + spec.pieces[origin].name;
}

/// Games like shogi and xiangqi have boards of one colour.
bool is_chequered(const Spec& spec) {
    const bool turns_over = std::any_of(spec.pieces.begin(), spec.pieces.end(),
                                        [](const PieceSpec& piece) { return piece.promoted != no_kind; });
    return spec.pawn != no_kind || !(turns_over || spec.flying_general);
}

}  // namespace

Diagram draw(const Spec& spec, const Setup& setup) {
    Diagram diagram{.files = spec.files, .ranks = spec.ranks, .chequered = is_chequered(spec)};
    diagram.cells.resize(spec.squares());
    diagram.checks_to_win = setup.checks_to_win;
    for (int number = 0; number < spec.squares(); ++number) {
        const auto square = static_cast<Square>(number);
        if (has(spec.walls, square)) continue;
        for (const Side side : both_sides) {
            if (has(spec.of(side).flag_region, square))
                diagram.goals[index(side)].push_back(diagram_cell(spec, square));
        }
        Diagram::Cell& cell = diagram.cells[diagram_cell(spec, square)];
        cell.name = square_name(spec, square);
        const Piece& piece = setup.board[square];
        if (piece.kind == no_kind) continue;
        cell.piece = drawn_name(spec, piece.kind, piece.origin);
        cell.label = piece_label(spec, piece);
        cell.side = piece.side;
    }
    for (const Side side : both_sides) {
        for (const Kind kind : hand_order(spec)) {
            const int held = setup.hands[index(side)][kind];
            if (held > 0)
                diagram.hands[index(side)].push_back(
                    {drawn_name(spec, kind), piece_label(spec, {kind, side}), held});
        }
    }
    return diagram;
}

MoveShape shape_of(const Tables& tables, const Position& position, Move move) {
    const Spec& spec = tables.spec;
    MoveShape shape;
    if (move.type == Move::Type::pass) return shape;
    if (move.is_drop()) {
        shape.drop = drawn_name(spec, move.kind_in_hand());
        if (move.type == Move::Type::promoted_drop)
            shape.promotion = drawn_name(spec, move.kind, move.kind_in_hand());
    } else {
        shape.path.push_back(diagram_cell(spec, move.from));
    }
    shape.path.push_back(diagram_cell(spec, shown_target(tables, position, move)));

    if (move.changes_kind()) {
        const bool turns_over = move.type == Move::Type::promotion;
        shape.promotion = drawn_name(spec, move.kind,
                                     turns_over ? setup_of(tables, position).board[move.from].kind : no_kind);
    }
    if (move.type == Move::Type::castling) {
        const CastlingTargets targets = castling_targets(spec, position.mover, move);
        shape.castling = {diagram_cell(spec, targets.king), diagram_cell(spec, move.to),
                          diagram_cell(spec, targets.rook)};
    }
    if (const Square victim = victim_square(tables, position, move); victim != no_square)
        shape.captures.push_back(diagram_cell(spec, victim));
    // Either side's pieces may explode, but only the opponent's count as captured.
    for (const Square square :
         Each{side_effects(tables, position, move) & position.pieces(opponent(position.mover))})
        shape.captures.push_back(diagram_cell(spec, square));
    return shape;
}

}  // namespace nihilo::fairy
