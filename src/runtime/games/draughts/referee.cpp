#include "games/draughts/referee.h"

#include "games/draughts/captures.h"
#include "games/draughts/moves.h"

#include "games/repetition.h"

namespace nihilo::draughts {
namespace {

constexpr int most_ending_pieces = 7;

// Limits for small endings, in plies.
constexpr int against_two_limit = 10;
constexpr int against_three_limit = 32;
constexpr int long_diagonal_limit = 10;
constexpr int five_piece_limit = 60;
constexpr int seven_piece_limit = 120;

/// What a lone king faces. The attackers always include a king.
enum class LoneKing : std::uint8_t { none, against_two_at_most, against_three };

LoneKing lone_king_ending(const Position& position) {
    const int pieces = count_bits(position.occupied());
    if (pieces > 4 || !position.both_have_kings()) return LoneKing::none;
    if (several_bits(position.sides[0]) && several_bits(position.sides[1])) return LoneKing::none;
    return pieces == 4 ? LoneKing::against_three : LoneKing::against_two_at_most;
}

/// Whether the lone king is the only piece on the long diagonal.
bool holds_long_diagonal(const Grid& grid, const Position& position) {
    const Bits lone_king = position.sides[several_bits(position.sides[0]) ? 1 : 0];
    return (position.occupied() & grid.long_diagonal()) == lone_king;
}

constexpr std::uint8_t one_more(std::uint8_t plies) {
    return plies == 255 ? plies : static_cast<std::uint8_t>(plies + 1);
}

/// Sets the counters of a small ending with kings on both sides. The move that begins an ending is not
/// counted.
template <const Variant& V>
void count_ending(const Position& before, bool material_changed, Position& after) {
    if (V.endings == Endings::russian && !material_changed) {
        after.counters.balance = one_more(before.counters.balance);
    }
    const LoneKing ending = lone_king_ending(after);
    if (ending == LoneKing::none || ending != lone_king_ending(before)) return;
    const bool paused = V.endings == Endings::russian && ending == LoneKing::against_three &&
                        !holds_long_diagonal(V.grid, after);
    after.counters.lone_king = paused ? before.counters.lone_king : one_more(before.counters.lone_king);
}

/// One count towards a draw.
struct Count {
    std::uint8_t Counters::* plies;
    int limit;
    std::string_view reason;
};

/// Calls `visit(count)` for each count that can draw the game with this material.
template <const Variant& V, class Visit>
void for_each_count(const Position& position, Visit visit) {
    visit(Count{&Counters::reversible, V.reversible_limit, "no progress"});
    if (V.endings == Endings::none || V.endings == Endings::turkish || !position.both_have_kings()) return;

    const LoneKing ending = lone_king_ending(position);
    if (ending == LoneKing::against_two_at_most) {
        visit(Count{&Counters::lone_king, against_two_limit, "lone king against one or two pieces"});
    } else if (ending == LoneKing::against_three) {
        visit(V.endings == Endings::international
                  ? Count{&Counters::lone_king, against_three_limit, "lone king against three pieces"}
                  : Count{&Counters::lone_king, long_diagonal_limit, "lone king on the long diagonal"});
    }
    const int pieces = count_bits(position.occupied());
    if (V.endings == Endings::russian && pieces <= most_ending_pieces) {
        visit(Count{&Counters::balance, pieces <= 5 ? five_piece_limit : seven_piece_limit,
                    "unchanged material"});
    }
}

template <const Variant& V>
bool has_one_piece_each(const Position& position) {
    return V.endings == Endings::turkish && count_bits(position.sides[0]) == 1 &&
           count_bits(position.sides[1]) == 1;
}

/// Why the material or a counter draws the game. Empty if neither does.
template <const Variant& V>
std::string_view drawn_by_count(const Position& position) {
    std::string_view reason;
    for_each_count<V>(position, [&](const Count& count) {
        if (reason.empty() && position.counters.*count.plies >= count.limit) reason = count.reason;
    });
    const bool one_each = has_one_piece_each<V>(position) && !position.plays_on_with_one_each;
    return reason.empty() && one_each ? "one piece each" : reason;
}

bool repeated(std::span<const Position> line, int lookback, int recent) {
    return is_repeated(line, lookback, recent,
                       [](const Position& a, const Position& b) { return a.repeats(b); });
}

Bits random_member(Bits squares, Random& random) {
    for (int skipped = random.between(0, count_bits(squares) - 1); skipped > 0; --skipped) {
        squares &= squares - 1;
    }
    return bit(lowest_bit(squares));
}

}  // namespace

template <const Variant& V>
Position Referee<V>::start() {
    Position position;
    for (const Side side : both_sides) {
        for (int rank = 0; rank < V.filled_ranks; ++rank) {
            position.sides[index(side)] |= V.grid.row(side, V.empty_back_ranks + rank);
        }
    }
    return position;
}

template <const Variant& V>
Position Referee<V>::random_start(Random& random) {
    Position position = start();
    if (random.below(2) == 0) return position;
    for (Bits& men : position.sides) men ^= random_member(men, random);
    return position;
}

template <const Variant& V>
Position Referee<V>::completed(Position position) {
    position.must_capture = capturers<V>(position, position.mover) != 0;
    return position;
}

template <const Variant& V>
Position Referee<V>::play(const Position& position, Move move) {
    const bool king = position.is_king(move.from);
    const bool crowned = crowns(V, position, move);
    const Bits vacated = bit(move.from) | move.captured;
    const Bits arrival = bit(move.to);

    // The arrival comes last, since a capture can end on a square that it has vacated.
    Position next;
    next.sides[0] = (position.sides[0] & ~vacated) | (position.mover == Side::first ? arrival : 0);
    next.sides[1] = (position.sides[1] & ~vacated) | (position.mover == Side::first ? 0 : arrival);
    next.all_kings = (position.all_kings & ~vacated) | (king || crowned ? arrival : 0);
    next.mover = opponent(position.mover);
    next.must_capture = capturers<V>(next, next.mover) != 0;
    if constexpr (V.endings == Endings::turkish)
        next.plays_on_with_one_each = position.plays_on_with_one_each;

    const bool sideways = !V.grid.diagonal && V.grid.rank_of(move.from) == V.grid.rank_of(move.to);
    if ((king || sideways) && move.captured == 0) {
        next.counters.reversible = one_more(position.counters.reversible);
    }
    if constexpr (V.endings == Endings::international || V.endings == Endings::russian) {
        if (count_bits(next.occupied()) <= most_ending_pieces && next.both_have_kings()) {
            count_ending<V>(position, crowned || move.captured != 0, next);
        }
    }
    return next;
}

template <const Variant& V>
Verdict Referee<V>::verdict(std::span<const Position> line) {
    const Position& position = line.back();
    if (Moves<V>::count_moves(position) == 0) {
        return {win_for(opponent(position.mover)),
                position.pieces(position.mover) == 0 ? "no pieces left" : "no legal move"};
    }
    if (const std::string_view reason = drawn_by_count<V>(position); !reason.empty()) {
        return {Outcome::draw, reason};
    }
    if (repeated(line, lookback(position), 0))
        return {Outcome::draw, "threefold repetition", Ending::repetition};
    return {};
}

template <const Variant& V>
std::optional<Score> Referee<V>::score_by_draw_rules(std::span<const Position> line, Ply ply) {
    const Position& position = line.back();
    if (!drawn_by_count<V>(position).empty()) {
        return Moves<V>::count_moves(position) == 0 ? loss_in(ply) : draw_score;
    }
    if (repeated(line, lookback(position), ply.value)) return draw_score;
    return std::nullopt;
}

template <const Variant& V>
DrawCounters Referee<V>::running_counters(const Position& position) {
    DrawCounters running{.counts = position.counters.all()};
    for_each_count<V>(position, [&](const Count& count) {
        const int plies = position.counters.*count.plies;
        if (plies > 0) running.plies_left = std::min(running.plies_left, count.limit - plies);
    });
    return running;
}

template <const Variant& V>
Position Referee<V>::played_on(Position position, int plies) {
    for_each_count<V>(position, [&](const Count& count) {
        if (position.counters.*count.plies + plies >= count.limit) position.counters.*count.plies = 0;
    });
    position.plays_on_with_one_each = has_one_piece_each<V>(position);
    return position;
}

NIHILO_FOR_EACH_DRAUGHTS_VARIANT(Referee);

}  // namespace nihilo::draughts
