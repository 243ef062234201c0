// The rules of a draughts game, as a value: one of the five below, or one that a rules file describes.
// docs/rules-draughts.md gives the rules in words.
#pragma once

#include <algorithm>

#include "core/score.h"
#include "games/draughts/generator.h"

namespace nihilo::draughts {

/// Where a flying king may land after a jump.
enum class Landing : std::uint8_t { anywhere, behind, behind_last_king };
/// What a man does that reaches the last row in the middle of a capture.
enum class Crowning : std::uint8_t { at_end, in_passing, stops };
enum class Goal : std::uint8_t { capture, giveaway, first_king };
/// Which draws a variant has for small endings, besides repetition and its limit on reversible moves.
enum class Endings : std::uint8_t { none, international, russian, turkish };
/// As White sees the board.
enum class Corner : std::uint8_t { top_left, top_right, bottom_left, bottom_right };

/// Only the captures of the greatest merit are legal. A route's merit is a sum with these weights, which can
/// express any order of criteria: each weight outweighs all that the later criteria can add.
struct Priority {
    std::int64_t per_piece = 0;    ///< For each piece taken.
    std::int64_t per_king = 0;     ///< And more, if that is a king.
    std::int64_t by_king = 0;      ///< If a king does the capturing.
    std::int64_t early_kings = 0;  ///< Times 32 bits, with one for each victim that is a king, highest first.

    constexpr bool operator==(const Priority&) const = default;
};
inline constexpr Priority free_choice{};
inline constexpr Priority most_pieces{.per_piece = 1};

/// Both sides' men on full rows, after some empty ones.
constexpr Position rows_of_men(const Grid& grid, int filled_rows, int empty_rows = 0) {
    Position position;
    for (const Side side : both_sides) {
        for (int row = 0; row < filled_rows; ++row)
            position.sides[index(side)] |= grid.row(side, empty_rows + row);
    }
    return position;
}

struct Variant {
    Grid grid{8, 8, Layout::dark_a1};
    Position start = rows_of_men(grid, 3);
    int pieces_per_side = std::max(count_bits(start.sides[0]), count_bits(start.sides[1]));  ///< At most.

    bool men_capture_backwards = true;
    bool men_capture_kings = true;
    bool orthogonal_captures = false;  ///< As well as diagonal ones.
    bool removes_at_once = false;      ///< A piece leaves as it is jumped, not when the move ends.
    bool flying_kings = true;
    bool kings_turn_back = false;  ///< Between two jumps, over the square that the first has cleared.
    Landing landing = Landing::anywhere;
    Crowning crowning = Crowning::at_end;
    Priority priority = most_pieces;
    int king_run_limit = 0;  ///< The steps that one king may make in a row while its side has men, or 0.
    int route_limit = 0;     ///< Where routes can be countless, the most that are tried for one piece. Or 0.

    Goal goal = Goal::capture;
    int reversible_limit = 50;  ///< Plies without a capture or a man's advance that draw the game.
    int repetitions = 3;        ///< The occurrence of a position that draws the game, or 0.
    Endings endings = Endings::none;
    std::array<int, 3> kings_against_king{};  ///< The plies that 1, 2 or 3 kings have to catch one, or 0.

    bool black_starts = false;
    bool numbered = false;  ///< PDN names squares 1, 2, 3 and not a1, c1, e1.
    Corner first_square = Corner::top_left;
    char capture_sign = 'x';

    // For move ordering and `material`.
    Score man_value{100};
    Score king_value;

    const Generator* generator = &general_generator;

    constexpr Side white() const { return black_starts ? Side::second : Side::first; }

    constexpr int capture_direction_count() const { return (orthogonal_captures ? 2 : 1) * direction_count; }
    constexpr int man_capture_count() const {
        if (men_capture_backwards) return capture_direction_count();
        return grid.man_direction_count() + (orthogonal_captures ? 3 : 0);
    }
    constexpr Direction man_capture_direction(Side side, int which) const {
        return men_capture_backwards ? which : grid.man_direction(side, which);
    }
};

inline constexpr Variant english{.men_capture_backwards = false,
                                 .flying_kings = false,
                                 .priority = free_choice,
                                 .reversible_limit = 80,
                                 .black_starts = true,
                                 .numbered = true,
                                 .king_value = Score(140),
                                 .generator = &english_generator};

inline constexpr Grid international_grid{10, 10, Layout::dark_a1};
inline constexpr Variant international{.grid = international_grid,
                                       .start = rows_of_men(international_grid, 4),
                                       .reversible_limit = 50,
                                       .endings = Endings::international,
                                       .numbered = true,
                                       .king_value = Score(300),
                                       .generator = &international_generator};

inline constexpr Variant brazilian{.reversible_limit = 30,
                                   .endings = Endings::russian,
                                   .king_value = Score(250),
                                   .generator = &brazilian_generator};

inline constexpr Variant russian{.crowning = Crowning::in_passing,
                                 .priority = free_choice,
                                 .reversible_limit = 30,
                                 .endings = Endings::russian,
                                 .capture_sign = ':',
                                 .king_value = Score(250),
                                 .generator = &russian_generator};

inline constexpr Grid turkish_grid{8, 8, Layout::orthogonal};
inline constexpr Variant turkish{.grid = turkish_grid,
                                 .start = rows_of_men(turkish_grid, 2, 1),
                                 .men_capture_backwards = false,
                                 .removes_at_once = true,
                                 .reversible_limit = 50,
                                 .endings = Endings::turkish,
                                 .king_value = Score(400),
                                 .generator = &turkish_generator};

// A template that takes one of these two reads the rules as `Source::rules(variant)`. So one text gives both
// a generator for any variant, and a faster one in which the compiler has settled every test of a rule.

struct AnyVariant {
    static constexpr const Variant& rules(const Variant& given) { return given; }
    static const Variant& rules(const Variant&& given) = delete;
};
template <const Variant& Known>
struct OneVariant {
    static constexpr const Variant& rules(const Variant& /*given*/) { return Known; }
};

}  // namespace nihilo::draughts
