// The quiescence search: plays out captures and answers to checks, until a static score can be trusted.
#pragma once

#include "search/search_state.h"

namespace nihilo {

/// The table's score where its bound shows it to be nearer the truth than the evaluation.
inline Score best_guess(Score evaluation, const TableEntry& entry) {
    const bool better = is_evaluation(entry.score) && settles(entry.bound, entry.score, evaluation);
    return better ? entry.score : evaluation;
}

/// `plies` counts from the start of the quiescence search.
template <Game G, bool Principal>
Score quiescence(SearchState<G>& state, Score alpha, Score beta, int plies = 0) {
    constexpr const tuning::Values& tuned = tuning::of<G>;
    if (Principal) state.deepest = std::max(state.deepest, state.ply);
    if (const std::optional<Score> score = state.score_without_search()) return *score;

    const typename G::Position& position = state.position();
    const bool forced = G::forced(position);
    // Evaluating is quicker than a fetch from the table, and settles many nodes. It also hides that wait.
    const Score stand_pat = forced ? -infinite_score : state.corrected(state.line.evaluate());
    if (!forced && (stand_pat >= beta + tuned.sure_stand_pat || plies >= G::traits.quiescence_plies))
        return stand_pat;

    constexpr bool uses_table = G::traits.table_in_quiescence;
    const TableKey key = uses_table ? state.table_key(0) : TableKey{};
    const TableEntry entry = uses_table ? state.probe(key) : TableEntry{};
    if (!Principal && settles(entry.bound, entry.score, beta)) return entry.score;
    Score best = stand_pat;
    if (!forced) {
        if (const std::optional<Score> win = state.immediate_win(entry)) return *win;
        best = best_guess(stand_pat, entry);
        if (best >= beta) return best;
        alpha = std::max(alpha, best);
    }

    MoveHandle best_move = MoveHandle::none;
    int tried = 0;
    if (forced) state.prepare_quiet_history();
    MovePicker<G> picker(position, state.frame().space, state.history, state.frame().quiet_history,
                         entry.move, MoveHandle::none);
    picker.keep_losing_captures_in_order();
    if (!forced) picker.skip_quiet_moves();
    while (const std::optional<typename G::Move> move = picker.next()) {
        if (!forced) {
            const Score at_most = stand_pat + G::gain(position, *move) + tuned.quiescence_margin;
            if (at_most <= alpha) {
                best = std::max(best, bounded(at_most));
                continue;
            }
            if (!G::exchange_reaches(position, *move, tuned.quiescence_exchange)) continue;
            if (++tried > tuned.quiescence_moves) break;
        }
        state.play(*move, uses_table);
        const Score score = -quiescence<G, Principal>(state, -beta, -alpha, plies + 1);
        state.undo();
        if (state.counter.stopped()) return draw_score;

        best = std::max(best, score);
        if (score > alpha) {
            alpha = score;
            best_move = G::handle(*move);
            if (score >= beta) break;
        }
        if (best >= -max_evaluation) picker.skip_quiet_moves();  // One way out of the check is enough.
    }
    if (best == -infinite_score) return G::score_without_moves(position, state.ply);
    if (!uses_table) return best;
    state.team.table.store(
        key.hash, state.ply,
        {best_move, best, 0, best >= beta ? Bound::lower : Bound::upper, entry.was_principal});
    return best;
}

}  // namespace nihilo
