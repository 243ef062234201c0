#include "games/fairy/judgement.h"

#include <algorithm>
#include <numeric>

#include "games/fairy/exchange.h"
#include "games/fairy/moves.h"

namespace nihilo::fairy {
namespace {

// A piece's value is its mobility: the moves that it can expect on a board where a square is empty seven
// times in ten. On 8x8 that gives about 100, 325, 330, 500 and 870 for the chess pieces.
constexpr int certain = 1024;
constexpr int empty_percent = 70;
constexpr int value_per_move = 62;
constexpr int capture_percent = 60;  ///< Of the value. The rest is for moves to empty squares.
constexpr int colourbound_percent = 90;
constexpr int least_value = 30;
/// A pawn is far from its promotion, so it has only this part of the gain.
constexpr int pawn_promotion_divisor = 32;
constexpr int promotion_divisor = 8;
constexpr int least_noisy_promotion = 100;
/// Shared among the pieces whose loss would end the game.
constexpr int extinction_worth = 2000;

int chance_all_empty(int squares) {
    int chance = certain;
    for (int i = 0; i < squares; ++i) chance = chance * empty_percent / 100;
    return chance;
}

int chance_to_reach(const Geometry& geometry, const Movement& movement, Square from, Square to) {
    if (movement.leaps.has(from, to)) return certain;
    const int deciding = count(deciding_squares(geometry, movement, from, to));
    const bool hops = movement.hops.has(from, to);
    if (movement.slides.has(from, to) || !(hops || movement.grasshops.has(from, to)))
        return chance_all_empty(deciding);
    const int places_for_hurdle = hops ? deciding : std::min(deciding, 1);
    return places_for_hurdle * chance_all_empty(deciding - 1) * (100 - empty_percent) / 100;
}

int expected_moves(const Geometry& geometry, const Movement& movement, SquareSet region) {
    int total = 0;
    for (const Square from : Each{region}) {
        for (const Square to : Each{movement.reach.at(from)})
            total += chance_to_reach(geometry, movement, from, to);
    }
    return total / std::max(count(region), 1);
}

int mobility_value(const Tables& tables, Kind kind) {
    int moves = 0;
    for (const Side side : both_sides) {
        const PieceTables& piece = tables.piece(side, kind);
        moves += capture_percent * expected_moves(tables.geometry, piece.captures, piece.region) +
                 (100 - capture_percent) * expected_moves(tables.geometry, piece.moves, piece.region);
    }
    const int value = moves / (2 * 100) * value_per_move / certain;
    const std::vector<Step>& steps = tables.spec.pieces[kind].moves;
    const bool colourbound = std::all_of(steps.begin(), steps.end(),
                                         [](const Step& step) { return (step.files + step.ranks) % 2 == 0; });
    return std::max(colourbound ? value * colourbound_percent / 100 : value, least_value);
}

/// A side wins by being rid of its pieces.
bool is_losing_game(const Spec& spec) {
    if (spec.extinction == Value::win && spec.extinction_of_all) return true;
    return spec.must_capture && (spec.extinction == Value::win || spec.stalemate == Value::win);
}

void value_pieces(Tables& tables) {
    const Spec& spec = tables.spec;
    const bool losing = is_losing_game(spec);
    std::array<int, max_kinds> alone{};
    for (Kind kind = 0; kind < tables.kinds; ++kind) alone[kind] = mobility_value(tables, kind);
    for (const Side side : both_sides) {
        Kind& best = tables.best_promotion[index(side)];
        for (const Kind kind : each_kind(losing ? 0 : spec.of(side).promotion_choices)) {
            if (best == no_kind || alone[kind] > alone[best]) best = kind;
        }
    }
    for (Kind kind = 0; kind < tables.kinds; ++kind) {
        const auto gain = [&](Kind to) { return to == no_kind ? 0 : std::max(alone[to] - alone[kind], 0); };
        const int by_turning = gain(spec.pieces[kind].promoted);
        int prospect = by_turning / promotion_divisor;
        for (const Side side : both_sides) {
            if (tables.promotes_as_pawn(side, kind))
                prospect =
                    std::max(prospect, gain(tables.best_promotion[index(side)]) / pawn_promotion_divisor);
            tables.pieces[2 * kind + index(side)].promotion_is_noisy =
                by_turning >= least_noisy_promotion && !spec.demotion && !losing;
        }
        tables.values[kind] = kind == spec.king ? 0 : (alone[kind] + prospect) * (losing ? -1 : 1);
    }
}

int royal_worth(const Tables& tables, Side side, Kind kind) {
    const Spec& spec = tables.spec;
    if (kind == spec.king) return decisive_gain;
    const Value for_loser = spec.pseudo_royal ? Value::loss : spec.extinction;
    if (!includes(spec.extinction_kinds, kind) || for_loser == Value::none) return 0;
    const int at_start = tables.count_at_start(side, kind);
    return -static_cast<int>(for_loser) * extinction_worth / std::max(at_start - spec.extinction_count, 1);
}

void value_cells(Tables& tables) {
    const Spec& spec = tables.spec;
    const bool anchor_is_slow = tables.slow_kinds == 0 || spec.captures_to_hand;
    for (int cell = 0; cell < std::ssize(tables.cells); ++cell) {
        CellFacts& facts = tables.cells[cell];
        if (facts.kind == no_kind) continue;
        const Side side = side_of(static_cast<Cell>(cell));
        const int in_hand = spec.captures_to_hand && spec.drops ? tables.values[facts.in_hand] : 0;
        const int worth = tables.values[facts.kind] + in_hand + royal_worth(tables, side, facts.kind);
        facts.worth = static_cast<std::int16_t>(std::clamp(worth, -decisive_gain, decisive_gain));
        const bool slow =
            includes(tables.slow_kinds, facts.kind) || (anchor_is_slow && facts.kind == tables.anchor);
        facts.part = static_cast<std::uint8_t>(slow ? 0 : 1 + index(side));
    }
}

/// A tier ends where the worth has grown by a quarter.
void rank_kinds(Tables& tables) {
    const auto worth = [&](Kind kind) { return tables.cells[cell_of(white, kind)].worth; };
    const std::span kinds(tables.by_worth.data(), tables.kinds);
    std::iota(kinds.begin(), kinds.end(), Kind{0});
    for (auto next = kinds.begin(); next != kinds.end(); ++next)
        std::iter_swap(
            next, std::min_element(next, kinds.end(), [&](Kind a, Kind b) { return worth(a) < worth(b); }));
    if (!tables.weighs_exchanges) return;

    int tier = 0;
    int cheapest = worth(kinds[0]);
    for (const Kind kind : kinds) {
        if (4 * worth(kind) > 5 * cheapest && tier + 1 < tier_count) {
            ++tier;
            cheapest = worth(kind);
        }
        tables.tiers[kind] = static_cast<std::uint8_t>(tier);
    }
}

void find_goals(Tables& tables) {
    const Spec& spec = tables.spec;
    tables.has_goals = spec.check_counting;
    if (spec.flag_count > 1 || spec.flag_safe) return;
    for (const Side side : both_sides) {
        const SideSpec& rules = spec.of(side);
        for (Kind kind = 0; kind < tables.kinds; ++kind) {
            if (rules.flag_piece != kind && rules.flag_piece != no_kind) continue;
            tables.pieces[2 * kind + index(side)].flag_goal = rules.flag_region & tables.geometry.board;
            tables.has_goals = tables.has_goals || rules.flag_region;
        }
    }
}

/// The noisy moves of an average position, early in a random game.
int tension(const Tables& tables) {
    constexpr int plies_per_game = 60;
    constexpr int positions = 4 * plies_per_game;
    Random random(1);
    MoveList moves;
    Position position = tables.start;
    int noisy = 0;
    for (int ply = 1; ply <= positions; ++ply) {
        moves.clear();
        add_legal_moves(tables, position, moves, Selection::noisy);
        noisy += moves.size();
        add_legal_moves(tables, position, moves, Selection::quiet);
        const bool is_over = moves.empty() || ply % plies_per_game == 0;
        position = is_over ? tables.start : after(tables, position, moves[random.below(moves.size())]);
    }
    return noisy / positions;
}

}  // namespace

int quiescence_plies(const Tables& tables) {
    // Chess has a few. With many more, the ways to go on capturing multiply too fast to follow far.
    constexpr int high_tension = 8;
    const int noisy_moves = tension(tables);
    if (noisy_moves >= 2 * high_tension) return 4;
    // Captures refill the hands, and blocking drops offer new captures, almost without end.
    return noisy_moves >= high_tension || tables.spec.captures_to_hand ? 6 : 32;
}

void judge_rules(Tables& tables) {
    const Spec& spec = tables.spec;
    bool any_moves = spec.drops;
    bool any_captures = false;
    for (const Kind kind : each_kind(tables.kinds_in_play[0] | tables.kinds_in_play[1])) {
        const PieceSpec& piece = spec.pieces[kind];
        any_moves = any_moves || !piece.moves.empty();
        any_captures = any_captures || !piece.captures.empty();
        if (std::none_of(piece.moves.begin(), piece.moves.end(),
                         [](const Step& step) { return step.ranks < 0; }))
            tables.slow_kinds |= only_kind(kind);
    }
    // Where every move is a capture, the quiescence search would never end, and nothing would be trained on.
    tables.captures_are_noisy = any_moves;
    tables.weighs_exchanges = any_moves && any_captures && !spec.must_capture && !is_losing_game(spec) &&
                              spec.flips == Enclosing::none;
    tables.seeks_drop_mates = tables.has_hands && spec.drops && spec.checks_allowed &&
                              spec.drop_checks_allowed && spec.king != no_kind &&
                              spec.checkmate == Value::loss;
    value_pieces(tables);
    value_cells(tables);
    rank_kinds(tables);
    find_goals(tables);
    tables.traits = {
        .piece_to_count = 2 * tables.kinds * tables.squares,
        .from_to_count = (spec.drops ? max_squares + tables.kinds : tables.squares) * tables.squares,
        .captured_count = max_kinds + 1,
        .quiescence_plies = 0,  // `compile` sets it.
        .extend_single_reply = spec.must_capture,
        .zugzwang_is_common = !tables.weighs_exchanges,
    };
}

}  // namespace nihilo::fairy
