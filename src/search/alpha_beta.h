// The principal variation search. One object is one node: `search` is its outline, and the steps follow in
// the order that it takes them.
#pragma once

#include "search/quiescence.h"

namespace nihilo {

/// A principal node has an open window and is on the best line. A cut node is expected to fail high, and an
/// all node to fail low.
enum class Expect : std::uint8_t { cut, all };

constexpr Expect opposite(Expect expect) {
    return expect == Expect::cut ? Expect::all : Expect::cut;
}

template <Game G, bool Principal>
class Node {
public:
    using Move = typename G::Move;

    /// With `excluded`, it scores the position without that move.
    static Score search(SearchState<G>& state, int depth, Score alpha, Score beta,
                        Expect expect = Expect::all, MoveHandle excluded = MoveHandle::none) {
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
        if (const std::optional<Score> score = node.prune_node()) return *score;
        return node.search_moves();
    }

    /// `admit(move)` chooses the moves to search, and `improved(score, nodes)` hears of each new best one.
    template <class Admit, class Improved>
    static Score search_root(SearchState<G>& state, int depth, Score alpha, Score beta, MoveHandle first,
                             Admit admit, Improved improved) {
        Node node(state, depth, alpha, beta, Expect::all, MoveHandle::none);
        node.entry_ = state.team.table.probe(G::hash(node.position_), state.ply);
        if (first != MoveHandle::none) node.entry_.move = first;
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
        return node.conclude();
    }

private:
    using ZeroWindow = Node<G, false>;

    struct Candidate {
        Move move;
        bool noisy;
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
        state.frame(1).killer = MoveHandle::none;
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

    std::optional<Score> consult_table() {
        if (!is_whole()) return std::nullopt;
        entry_ = state_.team.table.probe(G::hash(position_), state_.ply);
        if (!Principal && entry_.depth >= depth_ && settles(entry_.bound, entry_.score, beta_)) {
            return entry_.score;
        }
        return forced_ ? std::nullopt : state_.immediate_win(entry_);
    }

    void evaluate() {
        state_.frame(1).killer = MoveHandle::none;
        if (is_whole()) {
            raw_evaluation_ = forced_ ? no_score : state_.raw_evaluation(entry_);
            state_.frame().evaluation = forced_ ? no_score : state_.corrected(raw_evaluation_);
        }
        evaluation_ = state_.frame().evaluation;
        improving_ = evaluation_ > state_.frame(-2).evaluation;
    }

    std::optional<Score> prune_node() {
        if (is_whole() && depth_ >= tuning::unguided_reduction_depth && entry_.move == MoveHandle::none &&
            (Principal || expect_ == Expect::cut)) {
            --depth_;
        }
        if (Principal || forced_ || !is_whole() || !is_evaluation(beta_)) return std::nullopt;
        const Score guess = best_guess(evaluation_, entry_);
        if (is_far_ahead(guess)) return (guess + beta_) / 2;
        if (depth_ <= tuning::razoring_depth && guess + tuning::razoring_margin * depth_ < alpha_) {
            const Score score = quiescence<G, false>(state_, alpha_, beta_);
            if (score <= alpha_) return score;
        }
        if constexpr (HasPass<G>) return try_null_move(guess);
        return try_probe_cut();
    }

    /// Reverse futility: so far above beta that the few plies left will hardly lose it all.
    bool is_far_ahead(Score guess) const {
        if constexpr (HasThreats<G>) {
            if (G::threatened(position_)) return false;
        }
        return depth_ <= tuning::reverse_futility_depth &&
               guess - tuning::reverse_futility_margin * (depth_ - (improving_ ? 1 : 0)) >= beta_;
    }

    /// If even passing holds beta, a move will.
    std::optional<Score> try_null_move(Score guess) {
        if (depth_ < tuning::null_move_depth || guess < beta_ || state_.frame(-1).arrival < 0 ||
            !G::may_pass(position_)) {
            return std::nullopt;
        }
        const int surplus = std::min((guess - beta_).value / tuning::null_move_surplus_per_ply.value, 3);
        state_.pass();
        const Score score = test_child(depth_ - tuning::null_move_reduction - depth_ / 4 - surplus, alpha_,
                                       opposite(expect_));
        state_.undo_pass();
        if (score < beta_) return std::nullopt;
        return is_evaluation(score) ? score : beta_;
    }

    /// If a much shallower search clears beta by a margin, this one will. It assumes nothing about passing.
    std::optional<Score> try_probe_cut() {
        if (depth_ < tuning::probe_cut_depth || evaluation_ < beta_) return std::nullopt;
        const Score margin = tuning::probe_cut_margin * depth_;
        const Score score = ZeroWindow::search(state_, depth_ * tuning::probe_cut_depth_percent / 100,
                                               alpha_ + margin, beta_ + margin, expect_);
        if (score < beta_ + margin) return std::nullopt;
        return is_evaluation(score) ? score - margin : beta_;
    }

    MovePicker<G> make_picker() {
        return {position_,   state_.frame().space, state_.history, state_.quiet_history(),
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
        if (depth_ < tuning::singular_depth || entry_.depth < depth_ - 3 || entry_.bound == Bound::upper ||
            !is_evaluation(entry_.score) || state_.ply.value >= 2 * state_.root_depth ||
            (G::traits.extend_single_reply && forced_) || !G::find_move(position_, entry_.move)) {
            return 0;
        }
        const Score bar = entry_.score - tuning::singular_margin * depth_;
        const Score rival =
            ZeroWindow::search(state_, (depth_ - 1) / 2, bar - Score(1), bar, expect_, entry_.move);
        if (rival < bar) return !Principal && rival < bar - tuning::double_extension_margin ? 2 : 1;
        if (rival >= beta_ && is_evaluation(rival)) best_ = rival;
        return entry_.score >= beta_ || expect_ == Expect::cut ? -2 : 0;
    }

    Candidate consider(Move move) {
        ++move_count_;
        const bool noisy = G::is_noisy(position_, move);
        const int lateness =
            tuning::logarithms[std::min(depth_, 63)] * tuning::logarithms[std::min(move_count_, 63)];
        const int reduction =
            noisy ? tuning::noisy_reduction_base + lateness * tuning::noisy_reduction_slope / 1024
                  : tuning::quiet_reduction_base + lateness * tuning::quiet_reduction_slope / 1024;
        return {move, noisy, state_.history_of(move, noisy), reduction};
    }

    /// Near the leaves, once some move is known not to lose, moves that look hopeless are left out. Where
    /// zugzwang is common the best move often looks like that, so none is.
    bool prune_move(const Candidate& candidate, MovePicker<G>& picker) {
        if (G::traits.zugzwang_is_common || best_ < -max_evaluation) return false;
        if (candidate.noisy) {
            return !picker.gave_sound_capture() &&
                   !G::exchange_reaches(position_, candidate.move, tuning::noisy_exchange_margin * depth_);
        }
        const int reduced_depth = std::max(depth_ - candidate.reduction / tuning::reduction_unit, 0);
        const bool late = move_count_ > (tuning::late_move_base + depth_ * depth_) / (improving_ ? 1 : 2);
        const bool futile =
            !forced_ && reduced_depth <= tuning::futility_depth &&
            evaluation_ + tuning::futility_base + tuning::futility_margin * reduced_depth <= alpha_;
        const bool unpromising = depth_ <= tuning::history_pruning_depth &&
                                 candidate.history < tuning::history_pruning_margin * depth_;
        if (late || futile || unpromising) {
            picker.skip_quiet_moves();
            return true;
        }
        return !G::exchange_reaches(position_, candidate.move,
                                    tuning::quiet_exchange_margin * reduced_depth * reduced_depth);
    }

    /// The first move gets the full window. The others need only be shown to be no better.
    Score search_move(const Candidate& candidate, int extension) {
        state_.play(candidate.move);
        int depth = depth_ - 1 + extension;
        Score score = -infinite_score;
        if (depth_ >= 2 && move_count_ > (Principal ? 2 : 1)) {
            const int reduced_depth = std::clamp(depth - late_move_reduction(candidate), 1, depth);
            score = test_child(reduced_depth, alpha_, Expect::cut);
            if (score > alpha_ && reduced_depth < depth) {
                if (score > best_ + tuning::deeper_search_margin) ++depth;
                score = test_child(depth, alpha_, opposite(expect_));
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
        int reduction = candidate.reduction - candidate.history / tuning::history_per_reduction_unit;
        if (expect_ == Expect::cut) reduction += tuning::reduction_at_cut_node;
        if (!improving_) reduction += tuning::reduction_when_not_improving;
        if (Principal || entry_.was_principal) reduction -= tuning::relief_on_principal_line;
        if (G::forced(state_.position())) reduction -= tuning::relief_when_forcing;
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
        const bool quiet = !forced_ && !(best_move_ && G::is_noisy(position_, *best_move_));
        if (quiet && is_evaluation(best_) && settles(bound, best_, evaluation_)) {
            state_.learn_correction(best_ - evaluation_, depth_);
        }
        state_.team.table.store(G::hash(position_), state_.ply,
                                {best_move_ ? G::handle(*best_move_) : MoveHandle::none, best_,
                                 raw_evaluation_, depth_, bound, Principal || entry_.was_principal});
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
    TableEntry entry_;
    Score raw_evaluation_ = no_score;
    Score evaluation_ = no_score;
    Score best_ = -infinite_score;
    std::optional<Move> best_move_;
    int move_count_ = 0;
    typename SearchState<G>::TriedMoves tried_;
};

}  // namespace nihilo
