#include "games/shogi/drawing.h"

#include "games/shogi/names.h"

namespace nihilo::shogi {
namespace {

int cell_of(Square square) {
    return board_width * rank_of(square) + file_of(mirrored(square));
}

}  // namespace

Diagram diagram(const Position& position) {
    Diagram result{.files = board_width, .ranks = board_width, .chequered = false};
    result.cells.resize(square_count);
    for (const Square square : all_squares) {
        Diagram::Cell& cell = result.cells[cell_of(square)];
        cell.name = square_name(square);
        const Piece piece = position.piece_on(square);
        if (piece == Piece::none) continue;
        cell.piece = kind_name(kind_of(piece));
        cell.label = piece_label(side_of(piece), kind_of(piece));
        cell.side = side_of(piece);
    }
    for (const Side side : both_sides) {
        for (const Kind kind : hand_kinds_as_written) {
            const int count = position.hand(side).count(kind);
            if (count > 0)
                result.hands[index(side)].push_back({kind_name(kind), piece_label(side, kind), count});
        }
    }
    return result;
}

MoveShape shape(const Position& position, Move move) {
    if (move.is_drop()) return {.path = {cell_of(move.to())}, .drop = kind_name(move.dropped())};
    MoveShape result{.path = {cell_of(move.from()), cell_of(move.to())}};
    if (position.piece_on(move.to()) != Piece::none) result.captures.push_back(cell_of(move.to()));
    if (move.promotes()) result.promotion = kind_name(position.arriving(move));
    return result;
}

}  // namespace nihilo::shogi
