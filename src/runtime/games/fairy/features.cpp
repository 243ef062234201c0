#include "games/fairy/features.h"

#include <algorithm>

#include "games/fairy/effects.h"
#include "games/fairy/royals.h"

namespace nihilo::fairy {
namespace {

PieceSquare piece_square_of(const Tables& tables, Cell cell, Square square) {
    return static_cast<PieceSquare>(tables.cells[cell].first_piece_square + square);
}

class ChangeLister {
public:
    ChangeLister(const Tables& tables, const Position& position, Changes& changes)
        : tables_(tables), tallies_(position.tallies), changes_(changes) {}

    void remove(Square square, Cell cell) {
        changes_.removed.push_back(piece_square_of(tables_, cell, square));
        if ((cell & was_pawn) != 0) add_to_tally(side_of(cell), former_pawns_tally, -1);
    }
    void put(Square square, Cell cell) {
        changes_.added.push_back(piece_square_of(tables_, cell, square));
        if ((cell & was_pawn) != 0) add_to_tally(side_of(cell), former_pawns_tally, 1);
    }
    /// By 1 or -1.
    void add_to_tally(Side side, int which, int amount) {
        std::uint8_t& tally = tallies_[index(side)][which];
        const int slot = amount > 0 ? tally++ : --tally;
        const Slots slots = tables_.layout.slots[index(side)][which];
        if (slot < slots.count)
            (amount > 0 ? changes_.added : changes_.removed)
                .push_back(static_cast<PieceSquare>(slots.first + slot));
    }

private:
    const Tables& tables_;
    Tallies tallies_;
    Changes& changes_;
};

}  // namespace

void list_piece_squares(const Tables& tables, const Position& position, PieceSquares& piece_squares) {
    PieceSquare* out = piece_squares.begin();
    const SquareSet pieces = position.by_side[0] | position.by_side[1];
    for (const Square square : Each{pieces.low})
        *out++ = piece_square_of(tables, position.cells[square], square);
    for (const Square square : Each{SquareSet{0, pieces.high}})
        *out++ = piece_square_of(tables, position.cells[square], square);
    for (const auto& [side, which] : tables.layout.tallies) {
        const Slots slots = tables.layout.slots[index(side)][which];
        const int filled = std::min(position.tally(side, which), slots.count);
        for (int slot = 0; slot < filled; ++slot) *out++ = static_cast<PieceSquare>(slots.first + slot);
    }
    if (tables.layout.marks_white) *out++ = static_cast<PieceSquare>(tables.layout.used - 1);
    piece_squares.resize(static_cast<int>(out - piece_squares.begin()));
}

void list_changes(const Tables& tables, const Position& position, Move move, Changes& changes) {
    ChangeLister lister(tables, position, changes);
    Effects(tables, position, lister).of(move);
    if (!tables.spec.check_counting || position.tally(position.mover, checks_tally) == 0) return;
    if (tables.wide ? gives_check<SquareSet>(tables, position, move)
                    : gives_check<Bits>(tables, position, move))
        lister.add_to_tally(position.mover, checks_tally, -1);
}

}  // namespace nihilo::fairy
