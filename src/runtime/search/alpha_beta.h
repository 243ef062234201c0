// The principal variation search. One object is one node: `search` is its outline, and the steps follow in
// the order that it takes them.
#pragma once

#include "search/node_pruning.h"

namespace nihilo {

template <Game G, bool Principal>
class Node {
public:
    using Move = typename G::Move;

    /// With `excluded`, it scores the position without that move.
    static Score search(SearchState<G>& state, int depth, Score alpha, Score beta,
                        Expect expect = Expect::all, MoveHandle excluded = MoveHandle::none) {
        if constexpr (HasThreats<G>) {
            // The quiescence search would stand pat, and miss the capture that is coming.
            if (depth == 0 && !G::forced(state.position()) && G::threatened(state.position())) depth = 1;
        }
        if (depth <= 0) return quiescence<G, Principal>(state, alpha, beta);
        if (const std::optional<Score> score = state.score_without_search()) return *score;

        // No line from here can beat a faster mate that is already known.
        alpha = std::max(alpha, loss_in(state.ply));
        beta = std::min(beta, win_in(state.ply + Ply(1)));
        if (alpha >= beta) return alpha;
        if (const std::optional<Move> move = single_reply(state)) {
            return play_single_reply(state, *move, depth, alpha, beta, expect);
        }

        Node node(state, std::min(depth, max_depth), alpha, beta, expect, excluded);
        if (const std::optional<Score> score = node.consult_table()) return *score;
        node.evaluate();
        node.reconsider_depth();
        if (const std::optional<Score> score = node.prune_node()) return *score;
        return node.search_moves();
    }

    /// `admit(move)` chooses the moves to search, and `improved(score, nodes)` hears of each new best one.
    /// A root that is `restricted` leaves moves out, so its score is not the position's, and is not kept.
    template <class Admit, class Improved>
    static Score search_root(SearchState<G>& state, int depth, Score alpha, Score beta, MoveHandle first,
                             bool restricted, Admit admit, Improved improved) {
        Node node(state, depth, alpha, beta, Expect::all, MoveHandle::none);
        node.probe_table();
        if (first != MoveHandle::none) node.entry_.move = first;
        node.raw_evaluation_ = state.line.evaluate();
        node.evaluate();
        MovePicker<G> picker = node.make_picker();
        while (const std::optional<Move> move = picker.next()) {
            if (!admit(*move)) continue;
            const std::int64_t nodes_before = state.counter.own_nodes();
            const Score score = node.search_move(node.consider(*move), 0);
            if (state.counter.stopped()) return draw_score;
            const bool is_best = score > node.alpha_;
            const bool cutoff = node.take_score(*move, score);
            if (is_best) improved(score, state.counter.own_nodes() - nodes_before);
            if (cutoff) break;
        }
        return restricted ? node.best_ : node.conclude();
    }

private:
    using ZeroWindow = Node<G, false>;

    static constexpr const tuning::Values& tuned = tuning::of<G>;

    struct Candidate {
        Move move;
        bool noisy;
        QuietEntries entries;
        int history;
        int reduction;  ///< In `reduction_unit`s, by depth and move number alone.
    };

    Node(SearchState<G>& state, int depth, Score alpha, Score beta, Expect expect, MoveHandle excluded)
        : state_(state),
          position_(state.position()),
          depth_(depth),
          alpha_(alpha),
          beta_(beta),
          expect_(expect),
          excluded_(excluded),
          forced_(G::forced(position_)) {}

    static std::optional<Move> single_reply(SearchState<G>& state) {
        if (!G::traits.extend_single_reply || !G::forced(state.position())) return std::nullopt;
        typename G::MoveList& moves = state.frame().space.moves;
        moves.clear();
        G::legal_moves(state.position(), moves);
        return moves.size() == 1 ? std::optional(moves[0]) : std::nullopt;
    }

    /// With nothing to choose, it costs no depth, and there is nothing to look up or to learn.
    static Score play_single_reply(SearchState<G>& state, Move move, int depth, Score alpha, Score beta,
                                   Expect expect) {
        state.frame().evaluation = no_score;
        state.forget_other_branches();
        state.play(move);
        const Score score = -search(state, depth, -beta, -alpha, Principal ? Expect::all : opposite(expect));
        state.undo();
        if (Principal && score > alpha) state.extend_principal_line(move);
        return score;
    }

    bool is_whole() const { return excluded_ == MoveHandle::none; }

    /// The score of the position after a move, for the mover, as far as it exceeds `floor` or not.
    Score test_child(int depth, Score floor, Expect expect) {
        return -ZeroWindow::search(state_, depth, -floor - Score(1), -floor, expect);
    }

    void probe_table() {
        key_ = state_.table_key(depth_);
        entry_ = state_.probe(key_);
    }

    std::optional<Score> consult_table() {
        if (!is_whole()) return std::nullopt;
        // Evaluating first hides the wait for the table's entry.
        if (!forced_) raw_evaluation_ = state_.line.evaluate();
        probe_table();
        if (!Principal && entry_.depth >= depth_ && settles(entry_.bound, entry_.score, beta_)) {
            return entry_.score;
        }
        return forced_ ? std::nullopt : state_.immediate_win(entry_);
    }

    void evaluate() {
        state_.forget_other_branches();
        if (is_whole()) state_.frame().evaluation = forced_ ? no_score : state_.corrected(raw_evaluation_);
        evaluation_ = state_.frame().evaluation;
        improving_ = evaluation_ > state_.frame(-2).evaluation;
    }

    void reconsider_depth() {
        if (!is_whole()) return;
        if (const std::optional<Score> gain = state_.last_gain()) {
            const int reduction = state_.frame(-1).reduction;
            if (reduction >= tuned.regret_reduction && *gain > draw_score) ++depth_;
            if (reduction > 0 && depth_ >= 2 && *gain < -tuned.harmless_loss) --depth_;
        }
        if (depth_ >= tuned.unguided_reduction_depth && entry_.move == MoveHandle::none &&
            (Principal || expect_ == Expect::cut)) {
            --depth_;
        }
    }

    std::optional<Score> prune_node() {
        if (Principal || forced_ || !is_whole() || !is_evaluation(beta_)) return std::nullopt;
        return NodePruning<G, ZeroWindow>{state_, entry_, depth_, beta_, expect_, improving_}.settle();
    }

    MovePicker<G> make_picker() {
        state_.prepare_quiet_history();
        return {position_,   state_.frame().space, state_.history, state_.frame().quiet_history,
                entry_.move, state_.frame().killer};
    }

    Score search_moves() {
        // Before the picker exists, since the test searches this same ply and uses its space.
        const int table_move_extension = test_singularity();
        if (best_ >= beta_) return best_;

        MovePicker<G> picker = make_picker();
        while (const std::optional<Move> move = picker.next()) {
            if (G::handle(*move) == excluded_) continue;
            const Candidate candidate = consider(*move);
            if (prune_move(candidate, picker)) continue;
            const Score score = search_move(candidate, move_count_ == 1 ? table_move_extension : 0);
            if (state_.counter.stopped()) return draw_score;
            if (take_score(*move, score)) break;
        }
        return conclude();
    }

    /// How much deeper to search the table's move: more if every other move falls well short of it, and
    /// less if another is as good. If another even beats beta, it sets `best_`, and the node is done.
    int test_singularity() {
        if (depth_ < tuned.singular_depth || entry_.depth < depth_ - tuned.singular_entry_shortfall ||
            entry_.bound == Bound::upper || !is_evaluation(entry_.score) ||
            state_.ply.value >= 2 * state_.root_depth || (G::traits.extend_single_reply && forced_) ||
            !G::find_move(position_, entry_.move)) {
            return 0;
        }
        const Score bar = entry_.score - Score(tuned.singular_margin * depth_ / 16);
        const Score rival =
            ZeroWindow::search(state_, (depth_ - 1) / 2, bar - Score(1), bar, expect_, entry_.move);
        if (rival < bar) return !Principal && rival < bar - tuned.double_extension_margin ? 2 : 1;
        if (rival >= beta_ && is_evaluation(rival)) best_ = rival;
        return entry_.score >= beta_ || expect_ == Expect::cut ? -2 : 0;
    }

    Candidate consider(Move move) {
        ++move_count_;
        const bool noisy = G::is_noisy(position_, move);
        const int lateness =
            tuning::logarithms[std::min(depth_, 63)] * tuning::logarithms[std::min(move_count_, 63)];
        const int reduction =
            noisy ? tuned.noisy_reduction_base + lateness * tuned.noisy_reduction_slope / 1024
                  : tuned.quiet_reduction_base + lateness * tuned.quiet_reduction_slope / 1024;
        if (move_count_ == 1) noisy_table_move_ = noisy && G::handle(move) == entry_.move;
        if (noisy) return {move, true, {}, state_.capture_history(move), reduction};
        const QuietEntries entries = state_.frame().quiet_history.entries(position_, move);
        return {move, false, entries, entries.sum(), reduction};
    }

    /// Near the leaves, once some move is known not to lose, moves that look hopeless are left out. Where
    /// zugzwang is common the best move often looks like that, so none is.
    bool prune_move(const Candidate& candidate, MovePicker<G>& picker) {
        if (G::traits.zugzwang_is_common || best_ < -max_evaluation) return false;
        if (candidate.noisy) {
            return !picker.gave_sound_capture() &&
                   !G::exchange_reaches(position_, candidate.move, tuned.noisy_exchange_margin * depth_);
        }
        const int reduced_depth = std::max(depth_ - candidate.reduction / tuning::reduction_unit, 0);
        const int quota = tuned.late_move_base + tuned.late_move_slope * depth_ * depth_;
        const bool late = move_count_ * (improving_ ? 100 : 200) > quota;
        const Score hope = tuned.futility_base + tuned.futility_margin * reduced_depth +
                           Score(candidate.history / tuned.history_per_futility_unit);
        const bool futile = !forced_ && reduced_depth <= tuned.futility_depth &&
                            evaluation_ + hope <= alpha_ &&
                            !state_.frame().quiet_history.survey.prospect(position_, candidate.move).checks;
        const bool unpromising = depth_ <= tuned.history_pruning_depth &&
                                 candidate.history < tuned.history_pruning_margin * depth_;
        if (late || futile || unpromising) {
            picker.skip_quiet_moves();
            return true;
        }
        return !G::exchange_reaches(position_, candidate.move,
                                    tuned.quiet_exchange_margin * reduced_depth * reduced_depth);
    }

    /// The first move gets the full window. The others need only be shown to be no better.
    Score search_move(const Candidate& candidate, int extension) {
        state_.play(candidate.move);
        state_.frame(-1).entries = candidate.entries;
        int depth = depth_ - 1 + extension;
        Score score = -infinite_score;
        if (depth_ >= 2 && move_count_ > (Principal ? 2 : 1)) {
            const int reduced_depth = std::clamp(depth - late_move_reduction(candidate), 1, depth);
            state_.frame(-1).reduction = depth - reduced_depth;
            score = test_child(reduced_depth, alpha_, Expect::cut);
            state_.frame(-1).reduction = 0;
            if (score > alpha_ && reduced_depth < depth) {
                if (score > best_ + tuned.deeper_search_margin) ++depth;
                if (score < best_ + tuned.shallower_search_margin) --depth;
                if (reduced_depth < depth) score = test_child(depth, alpha_, opposite(expect_));
            }
        } else if (!Principal || move_count_ > 1) {
            score = test_child(depth, alpha_, opposite(expect_));
        }
        if (Principal && (move_count_ == 1 || score > alpha_))
            score = -Node::search(state_, depth, -beta_, -alpha_);
        state_.undo();
        return score;
    }

    /// In plies. The move has been made.
    int late_move_reduction(const Candidate& candidate) const {
        int reduction = candidate.reduction - candidate.history * tuned.relief_by_history / 1024;
        if (expect_ == Expect::cut) reduction += tuned.reduction_at_cut_node;
        if (!improving_) reduction += tuned.reduction_when_not_improving;
        if (noisy_table_move_ && !candidate.noisy) reduction += tuned.reduction_after_noisy_table_move;
        if (state_.frame().cutoffs > tuned.often_refuted) reduction += tuned.reduction_when_often_refuted;
        if (!forced_ && is_whole())
            reduction -= magnitude(evaluation_ - raw_evaluation_).value * tuned.relief_per_correction_unit;
        if (Principal || entry_.was_principal) reduction -= tuned.relief_on_principal_line;
        if (G::forced(state_.position())) reduction -= tuned.relief_when_forcing;
        return reduction / tuning::reduction_unit;
    }

    /// True at a cutoff.
    bool take_score(Move move, Score score) {
        best_ = std::max(best_, score);
        if (score > alpha_) {
            alpha_ = score;
            best_move_ = move;
            if (Principal) state_.extend_principal_line(move);
            if (score >= beta_) {
                state_.learn_cutoff(move, tried_, depth_);
                return true;
            }
        } else if (tried_.size() < tried_.capacity) {
            tried_.push_back(move);
        }
        return false;
    }

    Score conclude() {
        if (move_count_ == 0) return is_whole() ? G::score_without_moves(position_, state_.ply) : alpha_;
        if (!is_whole()) return best_;
        const Bound bound = best_ >= beta_ ? Bound::lower : best_move_ ? Bound::exact : Bound::upper;
        if (bound == Bound::upper && (Principal || expect_ == Expect::cut)) state_.learn_unrefuted(depth_);
        const bool quiet = !forced_ && !(best_move_ && G::is_noisy(position_, *best_move_));
        if (quiet && !key_.has_counts && is_evaluation(best_) && settles(bound, best_, evaluation_)) {
            state_.learn_correction(best_ - evaluation_, depth_);
        }
        state_.team.table.store(key_.hash, state_.ply,
                                {best_move_ ? G::handle(*best_move_) : MoveHandle::none, best_, depth_, bound,
                                 Principal || entry_.was_principal});
        return best_;
    }

    SearchState<G>& state_;
    const typename G::Position& position_;
    int depth_;
    Score alpha_;
    const Score beta_;
    const Expect expect_;
    const MoveHandle excluded_;
    const bool forced_;
    bool improving_ = false;  ///< The evaluation is better than at the mover's last turn.
    bool noisy_table_move_ = false;
    TableKey key_;
    TableEntry entry_;
    Score raw_evaluation_ = no_score;
    Score evaluation_ = no_score;
    Score best_ = -infinite_score;
    std::optional<Move> best_move_;
    int move_count_ = 0;
    typename SearchState<G>::TriedMoves tried_;
};

}  // namespace nihilo
