// Ways to settle a zero-window node without searching its moves to the full depth.
#pragma once

#include <utility>

#include "search/quiescence.h"

namespace nihilo {

/// For a node that is evaluated and not forced. `ZeroWindow::search` is the search that it belongs to.
template <Game G, class ZeroWindow>
struct NodePruning {
    static constexpr const tuning::Values& tuned = tuning::of<G>;

    SearchState<G>& state;
    const TableEntry& entry;
    int depth;
    Score beta;
    Expect expect;
    bool improving;
    Score evaluation = state.frame().evaluation;
    Score guess = best_guess(evaluation, entry);

    std::optional<Score> settle() {
        if (is_far_ahead()) return (guess + beta) / 2;
        if (depth <= tuned.razoring_depth && guess + tuned.razoring_margin * depth < beta - Score(1)) {
            const Score score = quiescence<G, false>(state, beta - Score(1), beta);
            if (score < beta) return score;
        }
        if constexpr (HasPass<G>) {
            if (const std::optional<Score> score = try_null_move()) return score;
            return try_capture_cut();
        }
        return try_probe_cut();
    }

private:
    /// The score of the position after a move, for the mover, as far as it reaches `bar` or not.
    Score test_child(int child_depth, Score bar) {
        return -ZeroWindow::search(state, child_depth, -bar, Score(1) - bar, opposite(expect));
    }

    /// Reverse futility: so far above beta that the few plies left will hardly lose it all.
    bool is_far_ahead() const {
        if constexpr (HasThreats<G>) {
            if (G::threatened(state.position())) return false;
        }
        const Score margin = tuned.reverse_futility_base + tuned.reverse_futility_margin * depth -
                             (improving ? tuned.improving_allowance : Score());
        return depth <= tuned.reverse_futility_depth && guess - std::max(margin, Score()) >= beta;
    }

    /// If even passing holds beta, a move will.
    std::optional<Score> try_null_move() {
        if (depth < tuned.null_move_depth || guess < beta + tuned.null_move_margin ||
            state.frame(-1).arrival < 0 || !G::may_pass(state.position())) {
            return std::nullopt;
        }
        const int surplus = std::min((guess - beta).value / tuned.null_move_surplus_per_ply.value,
                                     tuned.null_move_surplus_plies);
        const int reduction =
            (tuned.null_move_reduction + tuned.null_move_slope * depth) / tuning::reduction_unit;
        state.pass();
        const Score score = test_child(depth - reduction - surplus, beta);
        state.undo_pass();
        if (score < beta) return std::nullopt;
        return is_evaluation(score) ? score : beta;
    }

    /// If a capture clears beta by a margin in a much shallower search, it will clear it in this one.
    std::optional<Score> try_capture_cut() {
        const Score bar = beta + tuned.capture_cut_margin;
        const int shallow = depth - tuned.capture_cut_reduction;
        if (depth < tuned.capture_cut_depth || (entry.depth >= shallow && entry.score < bar))
            return std::nullopt;
        const typename G::Position& position = state.position();
        MovePicker<G> picker(position, state.frame().space, state.history, state.frame().quiet_history,
                             entry.move, MoveHandle::none);
        picker.keep_losing_captures_in_order();
        picker.skip_quiet_moves();
        while (const std::optional<typename G::Move> move = picker.next()) {
            if (!G::exchange_reaches(position, *move, bar - evaluation)) continue;
            state.play(*move);
            Score score = test_child(0, bar);
            if (score >= bar) score = test_child(shallow - 1, bar);
            state.undo();
            if (state.counter.stopped()) return draw_score;
            if (score < bar) continue;
            state.team.table.store(state.table_key(shallow).hash, state.ply,
                                   {G::handle(*move), score, shallow, Bound::lower, entry.was_principal});
            return is_evaluation(score) ? score - tuned.capture_cut_margin : score;
        }
        return std::nullopt;
    }

    /// If a much shallower search clears beta by a margin, this one will. It assumes nothing about passing.
    std::optional<Score> try_probe_cut() {
        if (depth < tuned.probe_cut_depth || evaluation < beta) return std::nullopt;
        const Score margin = tuned.probe_cut_base + tuned.probe_cut_margin * depth;
        const Score bar = beta + margin;
        // The probe is of this same node, and must not judge the move that led here a second time.
        auto& before = state.frame(-1);
        const QuietEntries entries = std::exchange(before.entries, {});
        before.reduction = 0;
        const Score score = ZeroWindow::search(state, depth * tuned.probe_cut_depth_percent / 100,
                                               bar - Score(1), bar, expect);
        before.entries = entries;
        if (score < bar) return std::nullopt;
        return is_evaluation(score) ? score - margin : beta;
    }
};

}  // namespace nihilo
