// Ways to settle a null-window node without searching its moves to the full depth.
#pragma once

#include <utility>

#include "search/quiescence.h"

namespace nihilo {

/// For a node that is evaluated and not forced. `NonPvNode::search` is the search that it belongs to.
template <Game G, class NonPvNode>
struct NodePruning {
    SearchState<G>& state;
    const TableEntry& entry;
    int depth;
    Score beta;
    NodeType type;
    bool improving;
    Score doubt;
    Score evaluation = state.frame().evaluation;
    Score guess = best_guess(evaluation, entry);

    Maybe<Score> settle() {
        if (is_reverse_futile()) return towards_beta(guess, beta);
        if (const Maybe<Score> score = razoring()) return score;
        if constexpr (HasPass<G>) {
            if (const Maybe<Score> score = null_move_pruning()) return score;
            return probcut_on_captures();
        }
        return probcut_on_all_moves();
    }

private:
    const SearchParameters& tuned() const { return state.parameters; }

    /// The score of the position after a move, for the mover, as far as it reaches `bar` or not.
    Score null_window_search(int child_depth, Score bar) {
        return -NonPvNode::search(state, child_depth, -bar, Score(1) - bar, opposite(type));
    }

    /// Reverse futility pruning (RFP): so far above beta that the few plies left will hardly lose it all.
    bool is_reverse_futile() const {
        if constexpr (HasThreats<G>) {
            if (state.game.threatened(state.position())) return false;
        }
        const Score margin = tuned().reverse_futility_base + tuned().reverse_futility_per_ply * depth +
                             doubt * tuned().reverse_futility_doubt / 64 -
                             (improving ? tuned().reverse_futility_improving : Score());
        if (depth > tuned().reverse_futility_depth || guess - std::max(margin, Score()) < beta) return false;
        // If a quiet move was needed here before, the lead may hang on a threat, so it must be larger.
        const Score wary_margin = tuned().reverse_futility_quiet_move * (2 * depth + 1) / 2;
        if (entry.move == MoveHandle::none || guess - wary_margin >= beta) return true;
        const Maybe<typename G::Move> move = state.game.find_move(state.position(), entry.move);
        return !move || state.game.is_noisy(state.position(), *move);
    }

    /// Razoring: so far below alpha that only a capture could help, so only captures are searched.
    Maybe<Score> razoring() {
        const Score alpha = beta - Score(1);
        if (depth > tuned().razoring_depth || guess + tuned().razoring_per_ply * depth >= alpha) {
            return std::nullopt;
        }
        const Score score = quiescence<G, false>(state, alpha, beta);
        return score < beta ? Maybe(score) : std::nullopt;
    }

    /// Null move pruning (NMP): if even passing holds beta, a move will.
    Maybe<Score> null_move_pruning() {
        if (type != NodeType::cut || depth < tuned().null_move_depth ||
            guess < beta + tuned().null_move_margin || state.frame(-1).piece_to < 0 ||
            !state.game.may_pass(state.position())) {
            return std::nullopt;
        }
        const int surplus = std::min((guess - beta).value / tuned().null_move_surplus_per_ply.value,
                                     tuned().null_move_surplus_plies);
        const Reduction reduction =
            tuned().null_move_reduction_base + tuned().null_move_reduction_per_ply * depth;
        state.pass();
        const Score score = null_window_search(depth - reduction / one_ply - surplus, beta);
        state.undo_pass();
        if (score < beta) return std::nullopt;
        return is_evaluation(score) ? score : beta;
    }

    /// ProbCut: if a capture clears beta by a margin in a much shallower search, it will clear it in this
    /// one.
    Maybe<Score> probcut_on_captures() {
        const Score bar = beta + tuned().probcut_margin;
        const int shallow = std::max(depth - tuned().probcut_reduction, 1);
        if (depth < tuned().probcut_depth || (entry.depth >= shallow && entry.score < bar))
            return std::nullopt;
        MovePicker<G> picker = state.move_picker(entry.move);
        picker.keep_bad_captures_in_order();
        picker.skip_quiet_moves();
        while (const Maybe<typename G::Move> move = picker.next()) {
            if (!state.game.see_at_least(state.position(), *move, bar - evaluation)) continue;
            state.play(*move);
            Score score = null_window_search(0, bar);
            if (score >= bar) score = null_window_search(shallow - 1, bar);
            state.undo();
            if (state.counter.stopped()) return draw_score;
            if (score < bar) continue;
            state.store(state.table_key(shallow),
                        {state.game.handle(*move), score, shallow, Bound::lower, entry.was_pv});
            return is_evaluation(score) ? score - tuned().probcut_margin : score;
        }
        return std::nullopt;
    }

    /// ProbCut in its first form: if a much shallower search of this node clears beta by a margin, this one
    /// will. It assumes nothing about passing, so it stands in for the null move where zugzwang is common.
    Maybe<Score> probcut_on_all_moves() {
        if (depth < tuned().full_probcut_depth || evaluation < beta) return std::nullopt;
        const Score margin = tuned().full_probcut_base + tuned().full_probcut_per_ply * depth;
        const Score bar = beta + margin;
        // The probe is of this same node, and must not judge the move that led here a second time.
        auto& before = state.frame(-1);
        const HistoryEntries entries = std::exchange(before.entries, {});
        before.reduction = 0;
        const Score score = NonPvNode::search(state, depth * tuned().full_probcut_depth_percent / 100,
                                              bar - Score(1), bar, type);
        before.entries = entries;
        if (score < bar) return std::nullopt;
        return is_evaluation(score) ? score - margin : beta;
    }
};

}  // namespace nihilo
