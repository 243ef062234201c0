// Ways to leave out a single move that looks hopeless, near the leaves.
#pragma once

#include "search/search_state.h"

namespace nihilo {

/// A move, and what is known of it before it is played.
template <Game G>
struct Candidate {
    typename G::Move move;
    int number;  ///< Its place in the node's order, from 1.
    bool noisy;
    Prospect prospect;
    HistoryEntries entries;
    int history;
    Reduction reduction;  ///< By depth and move number alone.
};

template <Game G>
struct MovePruning {
    SearchState<G>& state;
    const Candidate<G>& candidate;
    int depth;
    Score alpha;
    bool improving;
    Score evaluation = state.frame().evaluation;  ///< `no_score` where the mover is forced.

    /// May also tell the picker that no later quiet move is wanted.
    bool prunes(MovePicker<G>& picker) const {
        return candidate.noisy ? prunes_noisy_move(picker) : prunes_quiet_move(picker);
    }

private:
    const SearchParameters& tuned() const { return state.parameters; }

    /// SEE pruning: the move loses more material than this depth can win back.
    bool fails_see(Score threshold) const {
        return !state.game.see_at_least(state.position(), candidate.move, threshold);
    }

    bool prunes_noisy_move(const MovePicker<G>& picker) const {
        if (picker.gave_good_capture()) return false;
        if (picker.gave_bad_capture() && is_futile(tuned().bad_capture_futility_per_ply * depth, depth) &&
            !candidate.prospect.checks) {
            return true;
        }
        return fails_see(tuned().noisy_see_per_ply * depth -
                         Score(candidate.history * tuned().noisy_see_by_history / 1024));
    }

    bool prunes_quiet_move(MovePicker<G>& picker) const {
        const Reduction reduction =
            candidate.reduction - candidate.history * tuned().pruning_by_history / 1024;
        const int reduced_depth = std::max(depth - reduction / one_ply, 0);
        const Score hope = tuned().futility_base + tuned().futility_per_ply * reduced_depth +
                           Score(candidate.history * tuned().futility_by_history / 4096);
        const Prospect& prospect = candidate.prospect;
        if (!prospect.checks && (is_late() || has_bad_history() || is_futile(hope, reduced_depth))) {
            picker.skip_quiet_moves();
            return true;
        }
        if (!prospect.checks && has_bad_continuations(reduced_depth)) return true;
        if (HasSurvey<G> && !prospect.enters_attack && !prospect.leaves_attack) return false;
        // Where mates come by sacrifice, a check may give up more.
        const Score for_check = prospect.checks ? tuned().check_see_per_ply * depth : Score();
        return fails_see(
            std::min(tuned().quiet_see_per_ply_squared * reduced_depth * reduced_depth, for_check));
    }

    /// Late move pruning (LMP): so far down a well-ordered list, a good move is unlikely.
    bool is_late() const {
        const int quota = tuned().late_move_base + tuned().late_move_per_ply_squared * depth * depth;
        return candidate.number * (improving ? 100 : 200) > quota;
    }

    /// History pruning: the move has kept failing elsewhere in the tree.
    bool has_bad_history() const {
        return depth <= tuned().history_pruning_depth &&
               candidate.history < tuned().history_pruning_per_ply * depth;
    }

    /// Continuation pruning: the move has done badly after each of the last two moves.
    bool has_bad_continuations(int reduced_depth) const {
        const QuietEntries& entries = candidate.entries.quiet;
        return reduced_depth < tuned().continuation_pruning_depth &&
               std::max(*entries.after_their_move, *entries.after_our_move) <
                   tuned().continuation_pruning_history;
    }

    /// Futility pruning: the evaluation is further below alpha than the move can hope to make up.
    bool is_futile(Score hope, int plies) const {
        return evaluation != no_score && plies <= tuned().futility_depth && evaluation + hope <= alpha;
    }
};

}  // namespace nihilo
