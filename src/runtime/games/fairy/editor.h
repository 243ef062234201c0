// Changes to a position that keep its bitboards, counts and Zobrist hashes in step.
//
// Keys are added and subtracted, so that a hand needs only one key for each kind.
#pragma once

#include "games/fairy/tables.h"

namespace nihilo::fairy {

template <class Set>
class Editor {
public:
    Editor(const Tables& tables, Position& position) : tables_(tables), position_(position) {}

    [[gnu::always_inline]] void put(Square square, Cell cell) {
        change(square, cell, 1);
        position_.cells[square] = cell;
    }
    [[gnu::always_inline]] void remove(Square square, Cell cell) {
        change(square, cell, -1);
        position_.cells[square] = empty_cell;
    }

    void add_to_tally(Side side, int tally, int amount) {
        count_on(position_.tallies[index(side)][tally], amount);
        add_key(tally == checks_tally ? 0 : 1 + index(side),
                amount * key(first_tally_key + 2 * tally + index(side)));
    }

    void change_mover() {
        position_.mover = opponent(position_.mover);
        position_.hash += position_.mover == black ? key(mover_key) : -key(mover_key);
    }

    /// The repetition rule tells en passant squares apart by their files alone, and two on a file cancel.
    void set_en_passant(SquareSet squares) {
        position_.hash += en_passant_key(squares) - en_passant_key(position_.en_passant);
        position_.en_passant = squares;
    }

    /// `no_square` takes the right away.
    void set_castling(Side side, int wing, Square king, Square rook) {
        auto& squares = position_.castling[index(side)];
        const int change = int{rook != no_square} - int{squares[wing] != no_square};
        position_.hash += change * key(first_castling_key + 2 * wing + index(side));
        squares[wing] = rook;
        if (rook != no_square) squares[castler] = king;
        if (squares[kingside] == no_square && squares[queenside] == no_square) squares[castler] = no_square;
        position_.castlers = {};
        for (const auto& of_side : position_.castling) {
            for (const Square square : of_side)
                position_.castlers |= square == no_square ? SquareSet{} : only(square);
        }
    }

private:
    static constexpr int mover_key = 1;
    static constexpr int first_castling_key = mover_key + 1;
    static constexpr int first_file_key = first_castling_key + 4;
    static constexpr int first_tally_key = first_file_key + max_board_width;

    static constexpr std::uint64_t key(int number) { return scramble(number); }
    static void count_on(std::uint8_t& counter, int amount) {
        counter = static_cast<std::uint8_t>(counter + amount);
    }

    std::uint64_t en_passant_key(SquareSet squares) const {
        std::uint64_t sum = 0;
        for (const Square square : Each{squares}) sum ^= key(first_file_key + tables_.spec.file_of(square));
        return sum;
    }

    void add_key(int part, std::uint64_t amount) {
        position_.hash += amount;
        position_.part_hashes[part] += static_cast<std::uint32_t>(amount);
    }

    [[gnu::always_inline]] void change(Square square, Cell cell, int amount) {
        const CellFacts facts = tables_.cells[cell];
        const Set here = only<Set>(square);
        add_key(facts.part, amount * tables_.piece_keys[facts.piece * tables_.squares + square]);
        as<Set>(position_.by_kind[facts.kind]) ^= here;
        as<Set>(position_.by_side[index(side_of(cell))]) ^= here;
        as<Set>(position_.occupied) ^= here;
        count_on(position_.piece_count, amount);
        if ((cell & was_pawn) != 0)
            count_on(position_.tallies[index(side_of(cell))][former_pawns_tally], amount);
    }

    const Tables& tables_;
    Position& position_;
};

}  // namespace nihilo::fairy
