#include "games/draughts/referee.h"

#include "games/draughts/moves.h"
#include "games/draughts/play.h"
#include "games/repetition.h"

namespace nihilo::draughts {
namespace {

// Limits for small endings, in plies.
constexpr int against_two_limit = 10;
constexpr int against_three_limit = 32;
constexpr int long_diagonal_limit = 10;
constexpr int five_piece_limit = 60;
constexpr int seven_piece_limit = 120;

/// One count towards a draw.
struct Count {
    std::uint8_t Counters::* plies;
    int limit;
    std::string_view reason;
};

/// Calls `visit(count)` for each count that can draw the game with this material.
template <class Visit>
void for_each_count(const Variant& variant, const Position& position, Visit visit) {
    visit(Count{&Counters::reversible, variant.reversible_limit, "no progress"});
    const int pieces = count_bits(position.occupied());
    if (pieces > most_ending_pieces || !position.both_have_kings()) return;

    const LoneKing ending = lone_king_ending(position);
    if (ending != LoneKing::none && position.all_kings == position.occupied()) {
        // Without men, the last capture or promotion began both this ending and that count.
        const int limit = variant.kings_against_king[pieces - 2];
        if (limit != 0) visit(Count{&Counters::reversible, limit, "kings against a lone king"});
    }
    if (variant.endings == Endings::none || variant.endings == Endings::turkish) return;
    if (ending == LoneKing::against_two_at_most) {
        visit(Count{&Counters::lone_king, against_two_limit, "lone king against one or two pieces"});
    } else if (ending == LoneKing::against_three) {
        visit(variant.endings == Endings::international
                  ? Count{&Counters::lone_king, against_three_limit, "lone king against three pieces"}
                  : Count{&Counters::lone_king, long_diagonal_limit, "lone king on the long diagonal"});
    }
    if (variant.endings == Endings::russian) {
        visit(Count{&Counters::balance, pieces <= 5 ? five_piece_limit : seven_piece_limit,
                    "unchanged material"});
    }
}

bool has_one_piece_each(const Variant& variant, const Position& position) {
    return variant.endings == Endings::turkish && count_bits(position.sides[0]) == 1 &&
           count_bits(position.sides[1]) == 1;
}

/// Why the material or a counter draws the game. Empty if neither does.
std::string_view drawn_by_count(const Variant& variant, const Position& position) {
    std::string_view reason;
    for_each_count(variant, position, [&](const Count& count) {
        if (reason.empty() && position.counters.*count.plies >= count.limit) reason = count.reason;
    });
    const bool one_each = has_one_piece_each(variant, position) && !position.plays_on_with_one_each;
    return reason.empty() && one_each ? "one piece each" : reason;
}

/// Where no repetition draws, going round in a circle still leads only to the limit on reversible moves. So a
/// search may score the `recent` ones as draws there too.
bool repeated(const Variant& variant, std::span<const Position> line, int recent) {
    const auto same = [](const Position& a, const Position& b) { return a.repeats(b); };
    const int reach = line.back().counters.reversible;
    return is_repeated(line, variant.repetitions == 0 ? std::min(reach, recent) : reach, recent, same,
                       variant.repetitions);
}

std::optional<Side> first_king_winner(const Variant& variant, const Position& position) {
    if (variant.goal != Goal::first_king || position.all_kings == 0) return std::nullopt;
    return position.kings(opponent(position.mover)) != 0 ? opponent(position.mover) : position.mover;
}

Bits random_member(Bits squares, Random& random) {
    for (int skipped = random.between(0, count_bits(squares) - 1); skipped > 0; --skipped) {
        squares &= squares - 1;
    }
    return bit(lowest_bit(squares));
}

}  // namespace

[[gnu::cold]] Result<Position> accept(const Variant& variant, const Result<Position>& read) {
    if (!read) return read.error();
    Position position = *read;
    position.must_capture = variant.generator->can_capture(variant, position, position.mover);
    if (!position.must_capture) return position;
    MoveList captures;
    if (!variant.generator->add_captures(variant, position, captures)) {
        return Error{"pieces: one can capture along more than " + std::to_string(variant.route_limit) +
                     " routes, which is the most that are tried"};
    }
    if (captures.size() == MoveList::capacity) {
        return Error{"pieces: the mover has more than " + std::to_string(MoveList::capacity - 1) +
                     " different captures, which is the most that a move list is sure to hold"};
    }
    return position;
}

Position random_start(const Variant& variant, Random& random) {
    Position position = variant.start;
    if (random.below(2) == 0) return position;
    for (const Side side : both_sides) {
        const Bits men = position.men(side);
        if (!several_bits(men)) return variant.start;
        position.sides[index(side)] ^= random_member(men, random);
    }
    const Result<Position> reduced = accept(variant, position);
    return reduced && !verdict(variant, {&*reduced, 1}).over() ? *reduced : variant.start;
}

Verdict verdict(const Variant& variant, std::span<const Position> line) {
    const Position& position = line.back();
    if (const std::optional<Side> winner = first_king_winner(variant, position))
        return {win_for(*winner), "first king"};
    if (count_moves(variant, position) == 0) {
        return {win_for(variant.goal == Goal::giveaway ? position.mover : opponent(position.mover)),
                position.pieces(position.mover) == 0 ? "no pieces left" : "no legal move"};
    }
    if (const std::string_view reason = drawn_by_count(variant, position); !reason.empty()) {
        return {Outcome::draw, reason};
    }
    if (!repeated(variant, line, 0)) return {};
    return {Outcome::draw, variant.repetitions == 3 ? "threefold repetition" : "repetition",
            Ending::repetition};
}

std::optional<Score> score_by_any_rule(const Variant& variant, std::span<const Position> line, Ply ply) {
    const Position& position = line.back();
    if (const std::optional<Side> winner = first_king_winner(variant, position))
        return winner == position.mover ? win_in(ply) : loss_in(ply);
    if (!drawn_by_count(variant, position).empty()) {
        return count_moves(variant, position) == 0 ? score_without_moves(variant, ply) : draw_score;
    }
    if (repeated(variant, line, ply.value)) return draw_score;
    return std::nullopt;
}

DrawCounters running_counters(const Variant& variant, const Position& position) {
    DrawCounters running{.counts = position.counters.all()};
    for_each_count(variant, position, [&](const Count& count) {
        const int plies = position.counters.*count.plies;
        if (plies > 0) running.plies_left = std::min(running.plies_left, count.limit - plies);
    });
    return running;
}

Position played_on(const Variant& variant, Position position, int plies) {
    for_each_count(variant, position, [&](const Count& count) {
        if (position.counters.*count.plies + plies >= count.limit) position.counters.*count.plies = 0;
    });
    position.plays_on_with_one_each = has_one_piece_each(variant, position);
    return position;
}

}  // namespace nihilo::draughts
