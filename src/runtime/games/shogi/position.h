// A position that is known to be sound, with its checks and pins worked out. A move makes a new one.
#pragma once

#include <array>
#include <cstdint>

#include "core/random.h"
#include "core/score.h"
#include "games/shogi/attacks.h"

namespace nihilo::shogi {

/// On the board or in a hand.
inline constexpr ByKind<int> piece_values{0, 100, 320, 380, 520, 820,  980, 600,
                                          0, 560, 560, 570, 590, 1100, 1300};

/// What taking a piece does to the material: one side loses it, and the other gains its unpromoted form.
constexpr int capture_value(Kind kind) {
    return piece_values[index(kind)] + piece_values[index(unpromoted(kind))];
}
constexpr int promotion_value(Kind kind) {
    return piece_values[index(promoted(kind))] - piece_values[index(kind)];
}

/// The number of the next ply stops here.
inline constexpr int max_ply_number = 32767;
/// How far back the search looks for a repetition.
inline constexpr int repetition_window = 16;

/// A position as text or bytes describe it. `setup.h` checks one.
struct Setup {
    std::array<Piece, square_count> board{};
    std::array<ByKind<int>, 2> hands{};
    Side mover = Side::first;
    int ply_number = 1;
};

class Position {
public:
    /// Uninitialised, for the search's stack.
    Position() = default;
    /// The setup must not have more pieces than the set, nor two kings of a side.
    explicit Position(const Setup& setup);

    /// The move must be legal.
    Position after(Move move) const;
    /// The mover must not be in check.
    Position after_pass() const;

    Side mover() const { return mover_; }
    int ply_number() const { return ply_number_; }
    /// The moves since the last pass or the setup, up to `repetition_window`.
    int history() const { return history_; }
    Piece piece_on(Square square) const { return board_[index(square)]; }
    Kind kind_on(Square square) const { return kind_of(piece_on(square)); }
    Hand hand(Side side) const { return hands_[index(side)]; }
    Square king(Side side) const { return kings_[index(side)]; }
    /// Not clamped, so it can exceed an evaluation's range.
    int material(Side side) const { return side == Side::first ? material_ : -material_; }

    /// Of the board and the side to move, without the hands.
    std::uint64_t board_hash() const { return board_hash_; }
    std::uint64_t hands_hash() const {
        return scramble(std::uint64_t{hands_[0].bits()} << 32 | hands_[1].bits());
    }
    std::uint64_t hash() const { return board_hash_ ^ hands_hash(); }

    Bitboard pieces(Side side) const { return sets_[index(side)]; }
    Bitboard occupied() const { return pieces(Side::first) | pieces(Side::second); }

    // Both sides' pieces by how they move: `golds` has the promoted small pieces, `bishops` the horses and
    // `rooks` the dragons. `crowned` has all that take the king's steps: kings, horses and dragons.
    Bitboard pawns() const { return sets_[set_of(Kind::pawn)]; }
    Bitboard lances() const { return sets_[set_of(Kind::lance)]; }
    Bitboard knights() const { return sets_[set_of(Kind::knight)]; }
    Bitboard silvers() const { return sets_[set_of(Kind::silver)]; }
    Bitboard bishops() const { return sets_[set_of(Kind::bishop)]; }
    Bitboard rooks() const { return sets_[set_of(Kind::rook)]; }
    Bitboard golds() const { return sets_[set_of(Kind::gold)]; }
    Bitboard crowned() const { return sets_[set_of(Kind::king)]; }

    Bitboard checkers() const { return sets_[checker_set]; }
    bool in_check() const { return checkers().any(); }
    /// The mover's pieces that alone shield its king from a slider.
    Bitboard pinned() const { return sets_[pinned_set]; }

    /// The kind that stands on the target after the move.
    Kind arriving(Move move) const {
        if (move.is_drop()) return move.dropped();
        return move.promotes() ? promoted(kind_on(move.from())) : kind_on(move.from());
    }

    // Which of `candidates`, all of them pieces of `side`, attack `target`. A piece attacks a square just
    // when the opponent's piece of that kind on the square would attack it.

    Bitboard stepping_attackers(Side side, Bitboard candidates, Square target) const {
        const Side other = opponent(side);
        return candidates &
               ((pawn_attacks(other, target) & pawns()) | (knight_attacks(other, target) & knights()) |
                (silver_attacks(other, target) & silvers()) | (gold_attacks(other, target) & golds()) |
                (king_attacks(target) & crowned()));
    }
    Bitboard sliding_attackers(Side side, Bitboard candidates, Square target, Bitboard blockers) const {
        Bitboard found{};
        for (const Square slider : candidates& sliders_aimed_at(side, target)) {
            if ((between(target, slider) & blockers).empty()) found |= only(slider);
        }
        return found;
    }
    Bitboard attackers(Side side, Bitboard candidates, Square target, Bitboard blockers) const {
        return stepping_attackers(side, candidates, target) |
               sliding_attackers(side, candidates, target, blockers);
    }
    bool any_attacker(Side side, Bitboard candidates, Square target, Bitboard blockers) const {
        return stepping_attackers(side, candidates, target).any() ||
               sliding_attackers(side, candidates, target, blockers).any();
    }

private:
    static constexpr int checker_set = 10;
    static constexpr int pinned_set = 11;

    /// The two sides' sets come first.
    static constexpr int set_of(Kind kind) {
        constexpr ByKind<std::uint8_t> sets{0, 2, 3, 4, 5, 6, 7, 8, 9, 8, 8, 8, 8, 6, 7};
        return sets[index(kind)];
    }

    /// The sliders that would attack `target` on an empty board, if they all belonged to `side`.
    Bitboard sliders_aimed_at(Side side, Square target) const {
        return (bishop_lines(target) & bishops()) | (rook_lines(target) & rooks()) |
               (lance_line(opponent(side), target) & lances());
    }

    void toggle(Side side, Kind kind, Square square);
    void put(Side side, Kind kind, Square square);
    void hand_over();
    void find_checks_and_pins();

    BitboardArray<12> sets_;
    std::uint64_t board_hash_;
    std::array<Hand, 2> hands_;
    std::array<Piece, square_count> board_;
    std::array<Square, 2> kings_;
    Side mover_;
    std::int16_t material_;  ///< For Black.
    std::uint16_t ply_number_;
    std::uint8_t history_;
};

static_assert(sizeof(Position) <= 256,
              "the search copies one per node, and compilers copy larger ones slowly");

}  // namespace nihilo::shogi
