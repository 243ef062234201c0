#include "games/draughts/evaluation.h"

#include <algorithm>

namespace nihilo::draughts {
namespace {

/// In hundredths of a man.
struct Weights {
    std::array<int, 10>
        early_rank;  ///< A man, by rank, on a full board. The first entry guards the back rank.
    std::array<int, 10> late_rank;  ///< The same on an empty board.
    int centre;                     ///< A man, per file away from the nearer edge.
    int support;                    ///< A man, per friend right behind it.
    int mobility;                   ///< A man's forward step that no enemy man can take at once.
    int imbalance;                  ///< Per man of difference between the wings, beyond the first.
    int runaway;                    ///< A man that nothing can stop, one step from its crown.
    int first_king;                 ///< On top of the king's value.
    int king_centre;                ///< A king, per file and per rank away from the nearer edge.
    int long_diagonal;              ///< A king on it.
    int pursuit;                    ///< Per step from a king of the leading side to its nearest prey.
};

constexpr Weights english_weights{.early_rank = {12, 0, 0, 1, 2, 5, 8},
                                  .late_rank = {0, 0, 3, 6, 10, 15, 20},
                                  .centre = 2,
                                  .support = 2,
                                  .mobility = 3,
                                  .imbalance = 2,
                                  .runaway = 16,
                                  .first_king = 10,
                                  .king_centre = 3,
                                  .pursuit = 3};

constexpr Weights international_weights{.early_rank = {7, 1, 1, 2, 3, 4, 6, 14, 24},
                                        .late_rank = {0, 1, 3, 6, 10, 15, 22, 34, 48},
                                        .centre = 2,
                                        .support = 2,
                                        .mobility = 2,
                                        .imbalance = 3,
                                        .runaway = 110,
                                        .first_king = 30,
                                        .long_diagonal = 15};

constexpr Weights small_board_weights{.early_rank = {10, 1, 1, 3, 5, 12, 22},
                                      .late_rank = {0, 2, 5, 10, 17, 28, 42},
                                      .centre = 3,
                                      .support = 2,
                                      .mobility = 4,
                                      .imbalance = 3,
                                      .runaway = 90,
                                      .first_king = 30,
                                      .long_diagonal = 20};

constexpr Weights turkish_weights{.early_rank = {0, 0, 1, 4, 12, 30, 60},
                                  .late_rank = {0, 0, 4, 10, 22, 45, 80},
                                  .centre = -1,
                                  .support = 3,
                                  .mobility = 1,
                                  .imbalance = 2,
                                  .runaway = 150,
                                  .first_king = 60};

constexpr const Weights& weights_for(const Variant& variant) {
    if (!variant.grid.diagonal) return turkish_weights;
    if (!variant.flying_kings) return english_weights;
    return variant.grid.ranks == 10 ? international_weights : small_board_weights;
}

/// How many ranks short of its crown a man can count as a runaway.
constexpr int runaway_ranks = 3;
/// An ending that the rules will probably draw keeps one part in this many of its score.
constexpr int drawish_divisor = 8;

/// What one side's piece is worth on a square.
struct SquareTerms {
    Bits ahead = 0;  ///< The squares from which an enemy man could still get in a man's way.
    std::int16_t early = 0;
    std::int16_t late = 0;
    std::int16_t runaway = 0;
    std::int16_t king = 0;
};

constexpr int distance(int a, int b) {
    return a < b ? b - a : a - b;
}

constexpr SquareTerms terms_on(const Variant& variant, Side side, Square square) {
    const Grid& grid = variant.grid;
    const Weights& weights = weights_for(variant);
    const int file = grid.file_of(grid.seen_by(side, square));
    const int rank = grid.rank_of(grid.seen_by(side, square));
    const int inner_files = std::min(file, grid.files - 1 - file);
    const int inner_ranks = std::min(rank, grid.ranks - 1 - rank);
    // The man in the single corner guards nothing.
    const bool idle = grid.diagonal && file == 0 && rank == 0;
    const int early = (idle ? 0 : weights.early_rank[rank]) + weights.centre * inner_files;
    const int diagonal = grid.diagonal && file == rank ? weights.long_diagonal : 0;
    const auto narrow = [](int term) { return static_cast<std::int16_t>(term); };
    SquareTerms terms{.early = narrow(early),
                      .late = narrow(weights.late_rank[rank] + weights.centre * inner_files / 2),
                      .runaway = narrow(weights.runaway * 2 / std::max(grid.ranks - rank, 2)),
                      .king = narrow(weights.king_centre * (inner_files + inner_ranks) + diagonal)};
    for (const Square other : EachSquare{grid.squares}) {
        const int ranks = grid.rank_of(grid.seen_by(side, other)) - rank;
        const int files = distance(grid.file_of(grid.seen_by(side, other)), file);
        if (ranks > 0 && files <= ranks) terms.ahead |= bit(other);
    }
    return terms;
}

template <const Variant& V>
constexpr auto square_terms = [] {
    std::array<std::array<SquareTerms, 64>, 2> table{};
    for (const Side side : both_sides) {
        for (const Square square : EachSquare{V.grid.squares}) {
            table[index(side)][index(square)] = terms_on(V, side, square);
        }
    }
    return table;
}();

/// Support from behind, safe steps forward, and an even spread over the wings.
template <const Variant& V, Side Us>
int formation(const Position& position) {
    constexpr const Weights& weights = weights_for(V);
    const Bits men = position.men(Us);
    const Bits empty = V.grid.squares ^ position.occupied();
    const int forward_count = V.grid.diagonal ? 2 : 1;
    int score = 0;
    for (int which = 0; which < forward_count; ++which) {
        const Direction forward = V.grid.man_direction(Us, which);
        const Bits ahead = V.grid.step(men, forward);
        // An enemy straight ahead can always jump to the square just left.
        Bits unsafe = V.grid.step(position.pieces(opponent(Us)), reverse(forward));
        if constexpr (V.grid.diagonal) {
            const Direction across = forward ^ 1;
            unsafe |=
                V.grid.step(position.pieces(opponent(Us)), reverse(across)) & V.grid.step(empty, across);
        }
        score += weights.support * count_bits(ahead & men) +
                 weights.mobility * count_bits(ahead & empty & ~unsafe);
    }
    const int lean = distance(2 * count_bits(men & V.grid.left_half(Us)), count_bits(men));
    return score - weights.imbalance * std::max(lean - 1, 0);
}

/// The best man with a free run to its crown. A flying king would catch it.
template <const Variant& V, Side Us>
int runaway(const Position& position) {
    if (V.flying_kings && position.kings(opponent(Us)) != 0) return 0;
    Bits near = 0;
    for (int steps = 1; steps <= runaway_ranks; ++steps) near |= V.grid.row(opponent(Us), steps);
    int best = 0;
    for (const Square man : EachSquare{position.men(Us) & near}) {
        const SquareTerms& terms = square_terms<V>[index(Us)][index(man)];
        if ((terms.ahead & position.pieces(opponent(Us))) == 0) best = std::max<int>(best, terms.runaway);
    }
    return best;
}

/// The steps from a king to the nearest of `prey`, which must not be empty.
int steps_to_nearest(const Grid& grid, Square king, Bits prey) {
    int nearest = grid.ranks;
    for (const Square target : EachSquare{prey}) {
        nearest = std::min(nearest, std::max(distance(grid.file_of(king), grid.file_of(target)),
                                             distance(grid.rank_of(king), grid.rank_of(target))));
    }
    return nearest;
}

template <const Variant& V, Side Us>
int king_play(const Position& position) {
    constexpr const Weights& weights = weights_for(V);
    if (position.kings(Us) == 0) return 0;
    const Bits prey = position.kings(opponent(Us));
    const bool pursues = weights.pursuit != 0 && prey != 0 &&
                         count_bits(position.pieces(Us)) > count_bits(position.pieces(opponent(Us)));
    int score = weights.first_king;
    for (const Square king : EachSquare{position.kings(Us)}) {
        score += square_terms<V>[index(Us)][index(king)].king;
        if (pursues) score -= weights.pursuit * steps_to_nearest(V.grid, king, prey);
    }
    return score;
}

/// All but the material. `gone` of the `full` set of pieces have left the board.
template <const Variant& V, Side Us>
int positional(const Position& position, int gone, int full) {
    int early = 0;
    int late = 0;
    for (const Square man : EachSquare{position.men(Us)}) {
        early += square_terms<V>[index(Us)][index(man)].early;
        late += square_terms<V>[index(Us)][index(man)].late;
    }
    return (early * (full - gone) + late * gone) / full + formation<V, Us>(position) +
           runaway<V, Us>(position) + king_play<V, Us>(position);
}

/// On a diagonal board, a flying king usually holds the draw against three pieces.
template <const Variant& V>
bool drawish(const Position& position, Side leader) {
    return V.flying_kings && V.grid.diagonal && position.kings(opponent(leader)) != 0 &&
           count_bits(position.pieces(leader)) <= 3;
}

}  // namespace

template <const Variant& V>
Score classical(const Variant& /*variant*/, const Position& position) {
    constexpr int full = 2 * V.pieces_per_side;
    const int gone = full - count_bits(position.occupied());
    const int for_first =
        positional<V, Side::first>(position, gone, full) - positional<V, Side::second>(position, gone, full);
    // A lead grows as the board empties, so the leader trades.
    const Score lead = material(V, position);
    const Score score =
        lead + lead * gone / (2 * full) + Score(position.mover == Side::first ? for_first : -for_first);
    const Side leader = score > draw_score ? position.mover : opponent(position.mover);
    return drawish<V>(position, leader) ? score / drawish_divisor : score;
}

template Score classical<english>(const Variant&, const Position&);
template Score classical<international>(const Variant&, const Position&);
template Score classical<brazilian>(const Variant&, const Position&);
template Score classical<russian>(const Variant&, const Position&);
template Score classical<turkish>(const Variant&, const Position&);

}  // namespace nihilo::draughts
