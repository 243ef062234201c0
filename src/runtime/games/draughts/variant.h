// The rules of the five variants, as values. Code that runs in a search takes a variant as a template
// argument, so that no rule is tested at run time. docs/rules-draughts.md gives the rules in words.
#pragma once

#include "core/score.h"
#include "games/draughts/grid.h"

namespace nihilo::draughts {

/// Which draws a variant has for small endings, besides repetition and its limit on reversible moves.
enum class Endings : std::uint8_t { none, international, russian, turkish };

inline constexpr Score man_value{100};

struct Variant {
    const Grid& grid;
    int empty_back_ranks = 0;  ///< At the start.
    int filled_ranks = 3;

    bool men_capture_backwards = true;
    bool flying_kings = true;
    bool majority_rule = true;       ///< Only the captures that take the most pieces are legal.
    bool crowns_in_passing = false;  ///< A man that touches the last row captures on as a king.
    bool removes_at_once = false;    ///< A piece leaves as it is jumped, not when the move ends.

    int reversible_limit = 0;  ///< Plies without a capture or a man's advance that draw the game.
    Endings endings = Endings::none;

    bool black_starts = false;
    bool numbered = false;  ///< PDN names squares 1, 2, 3 and not a1, c1, e1.
    char capture_sign = 'x';

    Score king_value;  ///< For move ordering and `material`.

    constexpr int men_per_side() const { return filled_ranks * grid.count / grid.size; }
    constexpr Side white() const { return black_starts ? Side::second : Side::first; }
};

inline constexpr Variant english{.grid = diagonal_8,
                                 .men_capture_backwards = false,
                                 .flying_kings = false,
                                 .majority_rule = false,
                                 .reversible_limit = 80,
                                 .black_starts = true,
                                 .numbered = true,
                                 .king_value = Score(140)};

inline constexpr Variant international{.grid = diagonal_10,
                                       .filled_ranks = 4,
                                       .reversible_limit = 50,
                                       .endings = Endings::international,
                                       .numbered = true,
                                       .king_value = Score(300)};

inline constexpr Variant brazilian{
    .grid = diagonal_8, .reversible_limit = 30, .endings = Endings::russian, .king_value = Score(250)};

inline constexpr Variant russian{.grid = diagonal_8,
                                 .majority_rule = false,
                                 .crowns_in_passing = true,
                                 .reversible_limit = 30,
                                 .endings = Endings::russian,
                                 .capture_sign = ':',
                                 .king_value = Score(250)};

inline constexpr Variant turkish{.grid = orthogonal_8,
                                 .empty_back_ranks = 1,
                                 .filled_ranks = 2,
                                 .men_capture_backwards = false,
                                 .removes_at_once = true,
                                 .reversible_limit = 50,
                                 .endings = Endings::turkish,
                                 .king_value = Score(400)};

/// Compiles a class template for every variant, in the one source file that defines its functions.
#define NIHILO_FOR_EACH_DRAUGHTS_VARIANT(Part) \
    template struct Part<english>;             \
    template struct Part<international>;       \
    template struct Part<brazilian>;           \
    template struct Part<russian>;             \
    template struct Part<turkish>

}  // namespace nihilo::draughts
