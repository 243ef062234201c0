#include "games/shogi/endings.h"

#include <algorithm>

#include "games/shogi/moves.h"

namespace nihilo::shogi {
namespace {

/// Each side has to leave a square and come back.
constexpr int shortest_cycle = 4;
/// Earlier occurrences of a position that end the game.
constexpr int repeats_to_end = 3;

struct Repetition {
    int repeats = 0;  ///< Earlier occurrences, up to `repeats_to_end`.
    int plies = 0;    ///< Since the earliest of them.
};

const Position& earlier(std::span<const Position> line, int plies) {
    return line[line.size() - 1 - plies];
}

Repetition find_repetition(std::span<const Position> line, int window) {
    const Position& now = line.back();
    Repetition found;
    for (int plies = shortest_cycle; plies <= window && found.repeats < repeats_to_end; plies += 2) {
        const Position& then = earlier(line, plies);
        if (then.board_hash() == now.board_hash() && then.hash() == now.hash())
            found = {found.repeats + 1, plies};
    }
    return found;
}

/// A draw, unless just one side gave check with every move of the last `plies`.
Outcome repetition_outcome(std::span<const Position> line, int plies) {
    std::array always_checked{true, true};
    for (const Position& position : line.last(plies)) {
        if (!position.in_check()) always_checked[index(position.mover())] = false;
    }
    if (always_checked[0] == always_checked[1]) return Outcome::draw;
    return win_for(always_checked[0] ? Side::first : Side::second);
}

/// A side that is back on the same board with less in hand has given pieces away for nothing.
std::optional<Score> score_by_hands(std::span<const Position> line, int window) {
    const Position& now = line.back();
    for (int plies = shortest_cycle; plies <= window; plies += 2) {
        const Position& then = earlier(line, plies);
        if (then.board_hash() != now.board_hash()) continue;
        if (now.hand(now.mover()).includes(then.hand(now.mover()))) return presumed_win;
        if (then.hand(now.mover()).includes(now.hand(now.mover()))) return -presumed_win;
    }
    return std::nullopt;
}

}  // namespace

bool may_declare(const Position& position) {
    const Side mover = position.mover();
    if (!promotion_zone(mover).has(position.king(mover)) || position.in_check()) return false;
    const Bitboard entered = (position.pieces(mover) & promotion_zone(mover)) - only(position.king(mover));
    if (entered.count() < 10) return false;

    const Hand hand = position.hand(mover);
    int pieces = entered.count();
    for (const Kind kind : hand_kinds) pieces += hand.count(kind);
    const int major_pieces = (entered & (position.bishops() | position.rooks())).count() +
                             hand.count(Kind::bishop) + hand.count(Kind::rook);
    const int points = 5 * major_pieces + (pieces - major_pieces);
    return points >= (mover == Side::first ? 28 : 27);
}

Verdict verdict(std::span<const Position> line) {
    const Position& now = line.back();
    if (count_moves(now) == 0) {
        return {win_for(opponent(now.mover())), now.in_check() ? "checkmate" : "no legal move"};
    }
    // Captured pieces come back, so no move is irreversible and the whole game counts.
    const Repetition repetition = find_repetition(line, static_cast<int>(line.size()) - 1);
    if (repetition.repeats == repeats_to_end) {
        const Outcome outcome = repetition_outcome(line, repetition.plies);
        if (outcome == Outcome::draw) return {outcome, "repetition", Ending::repetition};
        return {outcome, "perpetual check", Ending::perpetual_check};
    }
    if (may_declare(now)) return {win_for(now.mover()), "declaration", Ending::declaration};
    if (now.ply_number() > ply_limit) return {Outcome::draw, "move limit", Ending::move_limit};
    return {};
}

std::optional<Score> score_by_rule(std::span<const Position> line, Ply ply) {
    const Position& now = line.back();
    if (may_declare(now)) return win_in(ply + Ply(1));

    const int window = std::min(now.history(), static_cast<int>(line.size()) - 1);
    const Repetition repetition = find_repetition(line, window);
    // Hands are compared within the search only: what was given away before the root cannot be taken back.
    if (repetition.repeats == 0) return score_by_hands(line, std::min(window, ply.value));

    const Outcome outcome = repetition_outcome(line, repetition.plies);
    if (outcome == Outcome::draw) return draw_score;
    const Score win = repetition.repeats == repeats_to_end ? win_in(ply) : presumed_win;
    return outcome == win_for(now.mover()) ? win : -win;
}

}  // namespace nihilo::shogi
