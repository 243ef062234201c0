// The principal variation search (PVS), a form of alpha-beta. One object is one node: `search` is its
// outline, and the steps follow in the order that it takes them. docs/glossary.md defines the terms.
#pragma once

#include "search/logarithms.h"
#include "search/move_pruning.h"
#include "search/node_pruning.h"

namespace nihilo {

/// A PV node has an open window, and may lie on the best line. Any other has a null window, and only tests
/// whether its score reaches beta.
template <Game G, bool PvNode>
class Node {
public:
    using Move = typename G::Move;

    /// With `excluded`, it scores the position without that move.
    static Score search(SearchState<G>& state, int depth, Score alpha, Score beta,
                        NodeType type = NodeType::all, MoveHandle excluded = MoveHandle::none) {
        if constexpr (HasThreats<G>) {
            // Threat extension: the quiescence search would stand pat, and miss the capture that is coming.
            if (depth == 0 && !state.forced() && state.game.threatened(state.position())) depth = 1;
        }
        if (depth <= 0) return quiescence<G, PvNode>(state, alpha, beta);
        if (const Maybe<Score> score = state.score_without_search()) return *score;

        // Mate distance pruning: no line from here can beat a faster mate that is already known.
        alpha = std::max(alpha, loss_in(state.ply));
        beta = std::min(beta, win_in(state.ply + Ply(1)));
        if (alpha >= beta) return alpha;
        if (const Maybe<Move> move = single_reply(state)) {
            return play_single_reply(state, *move, depth, alpha, beta, type);
        }

        Node node(state, std::min(depth, max_depth), alpha, beta, type, excluded);
        if (const Maybe<Score> score = node.table_cutoff()) return *score;
        node.evaluate();
        node.adjust_depth();
        if (const Maybe<Score> score = node.prune_node()) return *score;
        return node.search_moves();
    }

    /// `admit(move)` chooses the moves to search, and `improved(score, nodes)` hears of each new best one.
    /// A root that is `restricted` leaves moves out, so its score is not the position's, and is not kept.
    template <class Admit, class Improved>
    static Score search_root(SearchState<G>& state, int depth, Score alpha, Score beta, MoveHandle first,
                             bool restricted, Admit admit, Improved improved) {
        Node node(state, depth, alpha, beta, NodeType::all, MoveHandle::none);
        node.probe_table();
        if (first != MoveHandle::none) node.entry_.move = first;
        node.raw_evaluation_ = state.evaluate();
        node.evaluate();
        MovePicker<G> picker = node.make_picker();
        while (const Maybe<Move> move = picker.next()) {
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
    using NonPvNode = Node<G, false>;

    Node(SearchState<G>& state, int depth, Score alpha, Score beta, NodeType type, MoveHandle excluded)
        : state_(state),
          position_(state.position()),
          depth_(depth),
          alpha_(alpha),
          beta_(beta),
          type_(type),
          excluded_(excluded),
          forced_(state.forced()) {}

    const G& game() const { return state_.game; }
    const SearchParameters& tuned() const { return state_.parameters; }
    bool has_all_moves() const { return excluded_ == MoveHandle::none; }

    static Maybe<Move> single_reply(SearchState<G>& state) {
        if (!state.game.traits().extend_single_reply || !state.forced()) return std::nullopt;
        typename G::MoveList& moves = state.frame().space.moves;
        moves.clear();
        state.game.legal_moves(state.position(), moves);
        return moves.size() == 1 ? Maybe(moves[0]) : std::nullopt;
    }

    /// Single reply extension: with nothing to choose, it costs no depth, and there is nothing to look up.
    static Score play_single_reply(SearchState<G>& state, Move move, int depth, Score alpha, Score beta,
                                   NodeType type) {
        state.frame().evaluation = no_score;
        state.forget_other_branches();
        state.play(move);
        const Score score = -search(state, depth, -beta, -alpha, PvNode ? NodeType::all : opposite(type));
        state.undo();
        if (PvNode && score > alpha) state.extend_pv(move);
        return score;
    }

    void probe_table() {
        key_ = state_.table_key(depth_);
        entry_ = state_.probe(key_);
    }

    /// Transposition table (TT) cutoff: an earlier search, at least as deep, has answered the question.
    Maybe<Score> table_cutoff() {
        if (!has_all_moves()) return std::nullopt;
        // Evaluating first hides the wait for the table's entry.
        if (!forced_) raw_evaluation_ = state_.evaluate();
        probe_table();
        if (!PvNode && entry_.depth >= depth_ && settles(entry_.bound, entry_.score, beta_)) {
            return entry_.score;
        }
        return forced_ ? std::nullopt : state_.immediate_win(entry_);
    }

    void evaluate() {
        state_.forget_other_branches();
        if (has_all_moves())
            state_.frame().evaluation = forced_ ? no_score : state_.corrected(raw_evaluation_);
        evaluation_ = state_.frame().evaluation;
        improving_ = evaluation_ > state_.frame(-2).evaluation;
        if (const Maybe<Score> gain = state_.last_gain(); gain && has_all_moves())
            state_.learn_evaluation_gain(*gain);
    }

    /// An evaluation that correction history has moved far is less to be trusted.
    Score doubt() const { return magnitude(evaluation_ - raw_evaluation_); }

    void adjust_depth() {
        if (!has_all_moves()) return;
        // Hindsight: the move that led here was reduced before its effect on the evaluation was known.
        if (const Maybe<Score> gain = state_.last_gain()) {
            const int reduction = state_.frame(-1).reduction;
            if (reduction >= tuned().hindsight_extension_plies && *gain > draw_score) ++depth_;
            if (reduction > 0 && depth_ >= 2 && *gain < -tuned().hindsight_reduction_loss) --depth_;
        }
        // Internal iterative reduction (IIR): without a TT move, the ordering is poor and depth is dear.
        if (depth_ >= tuned().iir_depth && entry_.move == MoveHandle::none &&
            (PvNode || type_ == NodeType::cut)) {
            --depth_;
        }
    }

    Maybe<Score> prune_node() {
        if (PvNode || forced_ || !has_all_moves() || !is_evaluation(beta_)) return std::nullopt;
        return NodePruning<G, NonPvNode>{state_, entry_, depth_, beta_, type_, improving_, doubt()}.settle();
    }

    MovePicker<G> make_picker() {
        state_.prepare_quiet_history();
        return state_.move_picker(entry_.move, state_.frame().killer);
    }

    Score search_moves() {
        // Before the picker exists, since the test searches this same ply and uses its space.
        const int table_move_extension = singular_extension();
        if (best_ >= beta_) return best_;

        MovePicker<G> picker = make_picker();
        while (const Maybe<Move> move = picker.next()) {
            if (game().handle(*move) == excluded_) continue;
            const Candidate<G> candidate = consider(*move);
            if (prune_move(candidate, picker)) continue;
            const Score score = search_move(candidate, move_count_ == 1 ? table_move_extension : 0);
            if (state_.counter.stopped()) return draw_score;
            if (take_score(*move, score)) break;
        }
        return conclude();
    }

    /// Singular extensions: the TT move is searched deeper if every other move falls well short of it, and
    /// less deep (a negative extension) if another is as good. If another even beats beta, that is a
    /// multi-cut: it sets `best_`, and the node is done.
    int singular_extension() {
        if (depth_ < tuned().singular_depth || entry_.depth < depth_ - tuned().singular_entry_shortfall ||
            entry_.bound == Bound::upper || !is_evaluation(entry_.score) ||
            state_.ply.value >= 2 * state_.root_depth || (game().traits().extend_single_reply && forced_) ||
            !game().find_move(position_, entry_.move)) {
            return 0;
        }
        const Score bar = entry_.score - Score(tuned().singular_margin * depth_ / 16);
        const Score rival =
            NonPvNode::search(state_, (depth_ - 1) / 2, bar - Score(1), bar, type_, entry_.move);
        if (rival < bar) return !PvNode && rival < bar - tuned().double_extension_margin ? 2 : 1;
        if (rival >= beta_ && is_evaluation(rival)) best_ = rival;
        return entry_.score >= beta_ || type_ == NodeType::cut ? -2 : 0;
    }

    Candidate<G> consider(Move move) {
        ++move_count_;
        const bool noisy = game().is_noisy(position_, move);
        const int lateness = logarithms[std::min(depth_, 63)] * logarithms[std::min(move_count_, 63)];
        const Reduction reduction = noisy
                                        ? tuned().lmr_noisy_base + lateness * tuned().lmr_noisy_slope / 1024
                                        : tuned().lmr_quiet_base + lateness * tuned().lmr_quiet_slope / 1024;
        if (move_count_ == 1) noisy_table_move_ = noisy && game().handle(move) == entry_.move;
        const Prospect prospect = state_.prospect(move);
        if (noisy) {
            std::int16_t& history = state_.capture_history(move);
            return {move, move_count_, true, prospect, {.capture = &history}, history, reduction};
        }
        const QuietEntries entries = state_.quiet_entries(move, prospect);
        return {move, move_count_, false, prospect, {.quiet = entries}, entries.sum(), reduction};
    }

    /// Only once some move is known not to lose. Where zugzwang is common the best move often looks hopeless,
    /// so none is pruned.
    bool prune_move(const Candidate<G>& candidate, MovePicker<G>& picker) {
        if (game().traits().zugzwang_is_common || best_ < -max_evaluation) return false;
        return MovePruning<G>{state_, candidate, depth_, alpha_, improving_}.prunes(picker);
    }

    /// The score of the position after a move, for the mover, as far as it exceeds alpha or not.
    Score null_window_search(int depth, NodeType type) {
        return -NonPvNode::search(state_, depth, -alpha_ - Score(1), -alpha_, type);
    }

    /// The first move gets the full window. The others need only be shown to be no better, which is tried
    /// first at a reduced depth. One that surprises is searched again.
    Score search_move(const Candidate<G>& candidate, int extension) {
        state_.play(candidate.move);
        state_.frame(-1).entries = candidate.entries;
        if (extension == 0 && earns_check_extension(candidate.move)) extension = 1;
        int depth = depth_ - 1 + extension;
        Score score = -infinite_score;
        if (depth_ >= 2 && move_count_ > 1) {
            const int reduced_depth = std::clamp(depth - late_move_reduction(candidate), 1, depth);
            state_.frame(-1).reduction = depth - reduced_depth;
            score = null_window_search(reduced_depth, NodeType::cut);
            state_.frame(-1).reduction = 0;
            if (score > alpha_ && reduced_depth < depth) {
                if (score > best_ + tuned().deeper_research_margin) ++depth;
                if (score < best_ + tuned().shallower_research_margin) --depth;
                if (reduced_depth < depth) score = null_window_search(depth, opposite(type_));
            }
        } else if (!PvNode || move_count_ > 1) {
            score = null_window_search(depth, opposite(type_));
        }
        if (PvNode && (move_count_ == 1 || score > alpha_))
            score = -Node::search(state_, depth, -beta_, -alpha_);
        state_.undo();
        return score;
    }

    /// Check extension: a check that loses nothing costs no depth. The move has been made.
    bool earns_check_extension(Move move) const {
        return depth_ <= tuned().check_extension_depth && state_.forced() &&
               state_.ply.value <= 2 * state_.root_depth && game().see_at_least(position_, move, draw_score);
    }

    /// Late move reductions (LMR), in plies. The move has been made.
    int late_move_reduction(const Candidate<G>& candidate) const {
        Reduction reduction = candidate.reduction - candidate.history * tuned().lmr_less_by_history / 1024;
        if (type_ == NodeType::cut) reduction += tuned().lmr_more_at_cut_node;
        if (!improving_) reduction += tuned().lmr_more_if_not_improving;
        if (noisy_table_move_ && !candidate.noisy) reduction += tuned().lmr_more_if_table_move_noisy;
        if (state_.frame().cutoffs > tuned().lmr_many_cutoffs)
            reduction += tuned().lmr_more_after_many_cutoffs;
        if (!forced_ && has_all_moves()) reduction -= doubt().value * tuned().lmr_less_per_correction;
        if (PvNode) reduction -= tuned().lmr_less_on_pv;
        if (!PvNode && entry_.was_pv) reduction -= tuned().lmr_less_if_was_pv;
        if (state_.forced()) reduction -= tuned().lmr_less_if_forcing;
        return reduction / one_ply;
    }

    /// True at a beta cutoff.
    bool take_score(Move move, Score score) {
        best_ = std::max(best_, score);
        if (score > alpha_) {
            alpha_ = score;
            best_move_ = move;
            if (PvNode) state_.extend_pv(move);
            if (score >= beta_) {
                state_.learn_cutoff(move, tried_, depth_);
                return true;
            }
        } else if (tried_.size() < tried_.capacity) {
            tried_.push_back(move);
        }
        return false;
    }

    /// Updates the histories and the table with what the node found.
    Score conclude() {
        if (move_count_ == 0)
            return has_all_moves() ? game().score_without_moves(position_, state_.ply) : alpha_;
        if (best_ > beta_ && state_.ply > Ply(0)) best_ = towards_beta(best_, beta_, depth_);
        if (!has_all_moves()) return best_;
        const Bound bound = best_ >= beta_ ? Bound::lower : best_move_ ? Bound::exact : Bound::upper;
        if (bound == Bound::upper && (PvNode || type_ == NodeType::cut)) state_.learn_fail_low(depth_);
        const bool quiet = !forced_ && !(best_move_ && game().is_noisy(position_, *best_move_));
        if (quiet && !key_.has_counts && is_evaluation(best_) && settles(bound, best_, evaluation_)) {
            state_.learn_correction(best_ - evaluation_, depth_);
        }
        const MoveHandle move = best_move_ ? game().handle(*best_move_) : MoveHandle::none;
        state_.store(key_, {move, best_, depth_, bound, PvNode || entry_.was_pv});
        return best_;
    }

    SearchState<G>& state_;
    const typename G::Position& position_;
    int depth_;
    Score alpha_;
    const Score beta_;
    const NodeType type_;
    const MoveHandle excluded_;
    const bool forced_;
    bool improving_ = false;  ///< The evaluation is better than at the mover's last turn.
    bool noisy_table_move_ = false;
    TableKey key_;
    TableEntry entry_;
    Score raw_evaluation_ = no_score;  ///< Before correction history.
    Score evaluation_ = no_score;
    Score best_ = -infinite_score;
    Maybe<Move> best_move_;
    int move_count_ = 0;
    typename SearchState<G>::TriedMoves tried_;
};

}  // namespace nihilo
