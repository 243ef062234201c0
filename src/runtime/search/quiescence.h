// The quiescence search: plays out captures and answers to checks, until a static score can be trusted.
#pragma once

#include "search/search_state.h"

namespace nihilo {

/// The table's score where its bound shows it to be nearer the truth than the evaluation.
inline Score best_guess(Score evaluation, const TableEntry& entry) {
    const bool better = is_evaluation(entry.score) && settles(entry.bound, entry.score, evaluation);
    return better ? entry.score : evaluation;
}

/// A score that fails high tends to overstate, the more so after a shallow search.
inline Score towards_beta(Score score, Score beta, int depth = 1) {
    return is_evaluation(score) && is_evaluation(beta) ? (score * depth + beta) / (depth + 1) : score;
}

/// A board crowded with queens has more ways to capture than any search could finish. So after this many
/// nodes a quiescence search stands pat wherever it may. Ordinary positions need far fewer.
inline constexpr int most_quiescence_nodes = 10'000;

/// `plies` counts from the start of the quiescence search.
template <Game G, bool PvNode>
Score quiescence(SearchState<G>& state, Score alpha, Score beta, int plies = 0) {
    const G& game = state.game;
    const SearchParameters& tuned = state.parameters;
    if (PvNode) state.deepest = std::max(state.deepest, state.ply);
    if (const Maybe<Score> score = state.score_without_search()) return *score;

    const typename G::Position& position = state.position();
    const bool forced = game.forced(position);
    // Standing pat: a mover who is not forced may keep the static score, and capture nothing.
    // Evaluating is quicker than a fetch from the table, and settles many nodes. It also hides that wait.
    const Score stand_pat = forced ? -infinite_score : state.corrected(state.evaluate());
    if (!forced && stand_pat >= beta + tuned.stand_pat_margin) return towards_beta(stand_pat, beta);
    const std::int64_t nodes = state.counter.own_nodes();
    if (plies == 0) state.quiescence_end = nodes + most_quiescence_nodes;
    if (!forced && (plies >= game.traits().quiescence_plies || nodes >= state.quiescence_end))
        return stand_pat;

    const bool uses_table = game.traits().table_in_quiescence;
    const TableKey key = uses_table ? state.table_key(0) : TableKey{};
    const TableEntry entry = uses_table ? state.probe(key) : TableEntry{};
    if (!PvNode && settles(entry.bound, entry.score, beta)) return entry.score;
    Score best = stand_pat;
    if (!forced) {
        if (const Maybe<Score> win = state.immediate_win(entry)) return *win;
        best = best_guess(stand_pat, entry);
        if (best >= beta) return towards_beta(best, beta);
        alpha = std::max(alpha, best);
    }

    MoveHandle best_move = MoveHandle::none;
    int tried = 0;
    if (forced) state.prepare_quiet_history();
    MovePicker<G> picker = state.move_picker(entry.move);
    picker.keep_bad_captures_in_order();
    if (!forced) picker.skip_quiet_moves();
    if (!PvNode && entry.bound != Bound::upper && plies < tuned.quiet_table_move_plies)
        picker.keep_quiet_table_move();
    while (const Maybe<typename G::Move> move = picker.next()) {
        // In the middle of an exchange the static score is too unreliable to prune a sound recapture by.
        const auto recaptures = [&] {
            return game.target(*move) == state.frame(-1).target &&
                   game.see_at_least(position, *move, tuned.recapture_see);
        };
        const bool noisy = game.is_noisy(position, *move);
        // Nor does it foresee where a sound check will lead.
        const auto checks = [&] {
            return known_to_check(game, position, *move) && game.see_at_least(position, *move, draw_score);
        };
        if (!forced && noisy && !recaptures() && !checks()) {
            // Delta pruning: even the whole gain, and a margin, would not reach alpha.
            const Score at_most = stand_pat + game.gain(position, *move) + tuned.delta_pruning_margin;
            if (at_most <= alpha) {
                best = std::max(best, bounded(at_most));
                continue;
            }
            // The further below alpha, the more the whole exchange must net.
            const Score needed = (alpha - stand_pat - tuned.quiescence_see_margin) * 2 / 3;
            if (!game.see_at_least(position, *move, std::max(tuned.quiescence_see, needed))) continue;
            if (++tried > tuned.quiescence_moves) break;
        }
        state.play(*move, uses_table);
        const Score score = -quiescence<G, PvNode>(state, -beta, -alpha, plies + 1);
        state.undo();
        if (state.counter.stopped()) return draw_score;

        best = std::max(best, score);
        if (score > alpha) {
            alpha = score;
            best_move = game.handle(*move);
        }
        if (score >= beta) {
            if (noisy) add_bonus(state.capture_history(*move), tuned.quiescence_bonus);
            best = towards_beta(best, beta);
            break;
        }
        if (best >= -max_evaluation) picker.skip_quiet_moves();  // One way out of the check is enough.
    }
    if (best == -infinite_score) return game.score_without_moves(position, state.ply);
    if (!uses_table) return best;
    state.store(key, {best_move, best, 0, best >= beta ? Bound::lower : Bound::upper, entry.was_pv});
    return best;
}

}  // namespace nihilo
