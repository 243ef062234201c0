#include "games/fairy/endings.h"

#include <algorithm>

#include "games/fairy/finishes.h"
#include "games/fairy/moves.h"

namespace nihilo::fairy {
namespace {

/// Each side has to leave a square and come back.
constexpr int shortest_cycle = 4;

/// For a mover whose king is not in check.
Value stalemate_value(const Tables& tables, const Position& position) {
    const Spec& spec = tables.spec;
    if (position.pseudo_royal_check) return spec.checkmate;
    Value value = spec.stalemate;
    if (spec.stalemate_by_piece_count) {
        const int lead =
            count(position.pieces(position.mover)) - count(position.pieces(opponent(position.mover)));
        value = lead == 0 ? Value::draw : lead < 0 ? value : reversed(value);
    }
    return value == Value::draw ? tie_break(tables, position) : value;
}

bool is_mate_by_forbidden_drop(const Tables& tables, const Position& position) {
    const Kind kind = tables.spec.no_mate_by_drop;
    return kind != no_kind && position.after_new_piece && position.checkers &&
           !(position.checkers & ~position.by_kind[kind]);
}

Value value_without_moves(const Tables& tables, const Position& position) {
    if (position.finish != Finish::none) return position.value;
    if (is_mate_by_forbidden_drop(tables, position)) return Value::win;
    return position.checkers ? tables.spec.checkmate : stalemate_value(tables, position);
}

/// A major piece can mate. A minor one needs any other piece's help, and colourbound ones need help from the
/// other colour. Where stalemate or checks decide, any piece will do.
bool can_win(const Tables& tables, const Position& position, Side side) {
    const Spec& spec = tables.spec;
    const SideSpec& rules = spec.of(side);
    if (rules.flag_region && pieces_of(position, side, rules.flag_piece)) return true;
    if (position.in_hand(side) > 0) return true;

    bool can_promote = false;
    for (const Kind kind : each_kind(rules.promoting_pawns))
        can_promote = can_promote || position.pieces(side, kind);
    SquareSet harmless = spec.king == no_kind ? SquareSet{} : position.by_kind[spec.king];
    SquareSet colourbound{};
    for (Kind kind = 0; kind < tables.kinds; ++kind) {
        const MatingPower power = spec.pieces[kind].mating_power;
        if (!tables.can_threaten_king(side, kind)) {
            harmless |= position.pieces(side, kind);
        } else if (power == MatingPower::major) {
            if (position.pieces(side, kind) || (can_promote && includes(rules.promotion_choices, kind)))
                return true;
        } else if (power == MatingPower::colourbound) {
            colourbound |= position.by_kind[kind];
        }
    }

    const SquareSet ours = position.pieces(side);
    const SquareSet helpers = position.occupied & ~harmless;
    const SquareSet others = helpers & ~colourbound;
    const bool stalemate_decides = stalemate_value(tables, position) != Value::draw;
    const bool any_will_do = stalemate_decides || spec.check_counting;
    const bool on_both_colours =
        (colourbound & tables.geometry.dark) && (colourbound & ~tables.geometry.dark);
    if ((ours & colourbound) && (any_will_do || on_both_colours || others)) return true;
    if ((ours & others) && (any_will_do || several(helpers))) return true;
    return stalemate_decides && spec.custom_king && position.king(side) != no_square &&
           (tables.piece(white, spec.king).region & tables.piece(black, spec.king).region);
}

bool lacks_material(const Tables& tables, const Position& position) {
    if (!tables.material_can_run_out) return false;
    for (const Kind kind : each_kind(tables.mating_kinds)) {
        if (position.by_kind[kind]) return false;
    }
    return !can_win(tables, position, white) && !can_win(tables, position, black);
}

bool is_past_move_limit(const Tables& tables, const Position& position) {
    return position.halfmove_clock >= tables.clock_limit;
}

struct Repetition {
    int plies = 0;  ///< Since the position first stood, of the times that count. 0 if it has not repeated.
    bool ends_game = false;
};

/// Within the last `recent` plies one earlier occurrence is enough, since what can repeat once can do so
/// again.
Repetition find_repetition(const Tables& tables, std::span<const Position> line, int window, int recent) {
    const Position& now = line.back();
    const int reach = tables.spec.n_fold_rule == 0 ? 0 : std::min(window, static_cast<int>(line.size()) - 1);
    Repetition found;
    for (int plies = shortest_cycle, times = 1; plies <= reach; plies += 2) {
        if ((&now - plies)->hash != now.hash) continue;
        if (++times >= tables.spec.n_fold_rule) return {plies, true};
        if (plies <= recent) found.plies = plies;
    }
    return found;
}

/// For the mover, if a side has given check with every move of the last `plies`, and that loses.
Value perpetual_check_value(const Tables& tables, std::span<const Position> line, int plies) {
    BySide<bool> always_checked{true, true};
    for (const Position& position : line.last(plies + 1)) {
        if (!position.checkers) always_checked[index(position.mover)] = false;
    }
    if (!tables.spec.perpetual_check_loses || !(always_checked[0] || always_checked[1])) return Value::none;
    const Side us = line.back().mover;
    return static_cast<Value>(int{always_checked[index(us)]} - int{always_checked[index(opponent(us))]});
}

Value repetition_value(const Tables& tables, std::span<const Position> line, int plies) {
    const Spec& spec = tables.spec;
    Value value = perpetual_check_value(tables, line, plies);
    if (value == Value::none)
        value = spec.n_fold_for_white && line.back().mover == black ? reversed(spec.n_fold) : spec.n_fold;
    return value == Value::draw ? tie_break(tables, line.back()) : value;
}

Score score_of(Value value, Ply ply) {
    return win_in(ply) * static_cast<int>(value);
}

std::string_view reason_without_moves(const Tables& tables, const Position& position) {
    constexpr auto by_finish =
        std::to_array<std::string_view>({"stalemate", "extinction", "goal reached", "castling", "last check",
                                         "connection", "two passes", "full board"});
    if (position.finish != Finish::none || !position.in_check)
        return by_finish[static_cast<int>(position.finish)];
    return is_mate_by_forbidden_drop(tables, position) ? "mate by a pawn drop" : "checkmate";
}

}  // namespace

Verdict verdict(const Tables& tables, std::span<const Position> line) {
    const Position& now = line.back();
    const auto outcome = [&](Value value) {
        return value == Value::draw ? Outcome::draw
                                    : win_for(value == Value::win ? now.mover : opponent(now.mover));
    };
    if (now.finish == Finish::none && lacks_material(tables, now))
        return {Outcome::draw, "insufficient material"};
    if (!has_legal_move(tables, now))
        return {outcome(value_without_moves(tables, now)), reason_without_moves(tables, now)};
    if (is_past_move_limit(tables, now))
        return {outcome(tie_break(tables, now)),
                tables.spec.n_move_rule == 50 ? "fifty-move rule" : "n-move rule"};

    const int plies = find_repetition(tables, line, now.history, 0).plies;
    if (plies == 0) return {};
    const Value perpetual = perpetual_check_value(tables, line, plies);
    if (perpetual == Value::win || perpetual == Value::loss)
        return {outcome(perpetual), "perpetual check", Ending::perpetual_check};
    return {outcome(repetition_value(tables, line, plies)), "repetition", Ending::repetition};
}

std::optional<Score> score_by_rule(const Tables& tables, std::span<const Position> line, Ply ply) {
    const Position& now = line.back();
    if (now.finish != Finish::none) return score_of(now.value, ply);
    if (lacks_material(tables, now)) return draw_score;
    if (is_past_move_limit(tables, now))
        return score_of(
            has_legal_move(tables, now) ? tie_break(tables, now) : value_without_moves(tables, now), ply);
    if (now.history < shortest_cycle) return std::nullopt;

    const Repetition repetition = find_repetition(tables, line, lookback(tables, now), ply.value - 1);
    if (repetition.plies == 0) return std::nullopt;
    const Value value = repetition_value(tables, line, repetition.plies);
    return repetition.ends_game ? score_of(value, ply) : presumed_win * static_cast<int>(value);
}

Score score_without_moves(const Tables& tables, const Position& position, Ply ply) {
    return score_of(value_without_moves(tables, position), ply);
}

}  // namespace nihilo::fairy
