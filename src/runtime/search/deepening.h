// Iterative deepening: searches the root one ply deeper each time, until a limit is reached.
#pragma once

#include "search/alpha_beta.h"

namespace nihilo {

template <Game G>
class WorkerOf final : public Worker {
public:
    WorkerOf(const G& game, SharedState& shared) : shared_(shared), state_(game, shared) {}

    void set_evaluation(const Evaluation& evaluation) override { state_.line.set_evaluation(evaluation); }
    void clear() override { state_.history.clear(); }
    void set_position(const Board& board) override {
        state_.line.reset(static_cast<const BoardOf<G>&>(board).line());
    }
    Score evaluate() override { return state_.line.own_evaluation(); }

    void search(Ballot* ballot) override {
        const bool is_main = ballot == nullptr;
        ballot_ = nullptr;  // Until the real search begins.
        state_.begin(is_main);
        variations_.clear();
        stable_iterations_ = 0;
        const int last_depth = is_main ? std::clamp(shared_.limits.depth, 1, max_depth) : max_depth;
        const int wanted = is_main ? std::clamp(shared_.limits.variations, 1, max_variations) : 1;
        if constexpr (HasDrawCounters<G>) prefer_a_sound_last_move();
        ballot_ = ballot;
        for (int depth = 1; depth <= last_depth; ++depth) {
            const std::int64_t nodes_before = state_.counter.own_nodes();
            const MoveCode earlier_best = variations_.empty() ? MoveCode::none : variations_[0].moves[0];
            state_.root_depth = depth;
            int rank = 0;
            while (rank < wanted && search_variation(rank, depth)) order_variation(rank++);
            if (state_.counter.stopped() || variations_.empty()) break;
            if (!is_main) continue;

            stable_iterations_ = variations_[0].moves[0] == earlier_best ? stable_iterations_ + 1 : 0;
            if (shared_.observer) shared_.observer->report(publish());
            const Score score = bounded(variations_[0].score);
            recent_score_ = depth == 1 ? score : (recent_score_ * 3 + score) / 4;
            if (is_past_soft_limit(depth, state_.counter.own_nodes() - nodes_before)) break;
        }
        if (!is_main) return;
        if (variations_.empty()) choose_any_move();
        publish();
    }

private:
    using Move = typename G::Move;

    const G& game() const { return state_.game; }
    const SearchParameters& tuned() const { return state_.parameters; }

    /// One ply before a draw by counting, all quiet moves score alike, and the first is played. The client
    /// may play on, so a short search without that limit chooses which is first.
    void prefer_a_sound_last_move() {
        constexpr int depth = 4;
        const typename G::Position root = state_.line.root();
        if (game().draw_counters(root).plies_left != 1) return;
        state_.line.replace_root(game().played_on(root, 1));
        state_.root_depth = depth;
        if (search_variation(0, depth)) variations_[0].score = draw_score;
        state_.line.replace_root(root);
    }

    /// Finds the best move that no variation above `rank` has, which is how MultiPV works. It searches in an
    /// aspiration window: a narrow one round the last score, which widens until the score falls inside. False
    /// if the search is stopped or no move is left.
    bool search_variation(int rank, int depth) {
        Score alpha = -infinite_score;
        Score beta = infinite_score;
        Score step = tuned().aspiration_window;
        if (depth >= tuned().aspiration_depth && rank < variations_.size() &&
            is_evaluation(variations_[rank].score)) {
            step += magnitude(variations_[rank].score) / tuned().aspiration_score_divisor;
            alpha = variations_[rank].score - step;
            beta = variations_[rank].score + step;
        }
        for (int times_high = 0;; step += step / 2) {
            bool any_move = false;
            const Score score = Node<G, true>::search_root(
                state_, std::max(depth - times_high, 1), alpha, beta, last_handle(rank),
                rank > 0 || !shared_.limits.root_moves.empty(),
                [&](Move move) { return is_candidate(move, rank) && (any_move = true); },
                [&](Score found, std::int64_t nodes) { keep_variation(rank, depth, found, nodes); });
            if (state_.counter.stopped() || !any_move) return false;
            if (score <= alpha) {
                beta = (alpha + beta) / 2 + Score(1);
                alpha = std::max(score - step, -infinite_score);
                times_high = 0;
            } else if (score >= beta) {
                beta = std::min(score + step, infinite_score);
                times_high = is_evaluation(score) ? std::min(times_high + 1, 3) : 0;
            } else {
                return true;
            }
        }
    }

    MoveHandle last_handle(int rank) const {
        if (rank >= variations_.size()) return MoveHandle::none;
        return game().handle(*game().decode(state_.line.root(), variations_[rank].moves[0]));
    }

    bool is_candidate(Move move, int rank) const {
        const std::vector<MoveCode>& allowed = shared_.limits.root_moves;
        if (rank == 0 && allowed.empty()) return true;
        const MoveCode code = game().encode(state_.line.root(), move);
        for (int better = 0; better < rank; ++better) {
            if (variations_[better].moves[0] == code) return false;
        }
        return allowed.empty() || std::find(allowed.begin(), allowed.end(), code) != allowed.end();
    }

    void keep_variation(int rank, int depth, Score score, std::int64_t nodes) {
        if (rank == variations_.size()) variations_.resize(rank + 1);
        // If a lower variation began with this move, it trades places, so that no move is listed twice.
        const MoveCode first = game().encode(state_.line.root(), state_.frame().pv[0]);
        for (int lower = rank + 1; lower < variations_.size(); ++lower) {
            if (variations_[lower].moves[0] == first) std::swap(variations_[lower], variations_[rank]);
        }
        Variation& variation = variations_[rank];
        variation.score = score;
        variation.depth = depth;
        variation.moves.clear();
        typename G::Position position = state_.line.root();
        for (const Move move : state_.frame().pv) {
            variation.moves.push_back(game().encode(position, move));
            if (variation.moves.size() < state_.frame().pv.size()) position = game().play(position, move);
        }
        if (rank == 0) best_move_nodes_ = nodes;
        if (ballot_) ballot_->cast(for_caller(variation));
        state_.counter.found_answer();
    }

    void order_variation(int rank) {
        for (; rank > 0 && variations_[rank].score > variations_[rank - 1].score; --rank) {
            std::swap(variations_[rank], variations_[rank - 1]);
        }
    }

    void choose_any_move() {
        typename G::MoveList& moves = state_.frame().space.moves;
        moves.clear();
        game().legal_moves(state_.line.root(), moves);
        if (moves.empty()) return;
        const Move* move =
            std::find_if(moves.begin(), moves.end(), [&](Move m) { return is_candidate(m, 0); });
        state_.frame().pv.clear();
        state_.frame().pv.push_back(move == moves.end() ? moves[0] : *move);
        keep_variation(0, 0, state_.line.evaluate(), 0);
    }

    /// On a clock, it thinks longer while the best move keeps changing, its rivals are hard to refute, or the
    /// score is falling.
    bool is_past_soft_limit(int depth, std::int64_t iteration_nodes) {
        const Limits& limits = shared_.limits;
        if (state_.counter.total_nodes() >= limits.soft_nodes) return true;
        // A mate that a much deeper search has not shortened is final, unless the search was to be endless.
        const bool endless = limits.hard_milliseconds == unlimited && limits.hard_nodes == unlimited &&
                             limits.soft_nodes == unlimited;
        const Score score = variations_[0].score;
        if (!endless && is_mate(score) && depth > 2 * plies_to_mate(score).value + 8) return true;
        if (!shared_.observer || limits.soft_milliseconds == unlimited) return false;

        const std::int64_t effort = best_move_nodes_ * 100 / std::max<std::int64_t>(iteration_nodes, 1);
        const std::array by_stability{tuned().time_stable_0, tuned().time_stable_1, tuned().time_stable_2,
                                      tuned().time_stable_3, tuned().time_stable_4};
        const Score most = tuned().time_score_drop_limit;
        const Score drop = std::clamp(recent_score_ - bounded(score), -most / 2, most);
        const int by_trend = std::max(100 + drop.value * tuned().time_per_score_drop / 100, 50);
        const std::int64_t percent =
            (tuned().time_effort_base - effort * tuned().time_effort_slope / 100) *
            by_stability[std::min<std::size_t>(stable_iterations_, by_stability.size() - 1)] * by_trend /
            10'000;
        const bool only_move = best_move_nodes_ == iteration_nodes;
        return shared_.observer->elapsed_milliseconds() >=
               (only_move ? 0 : limits.soft_milliseconds * percent / 100);
    }

    Variation for_caller(Variation variation) const {
        variation.score = state_.line.conversion().from_search(variation.score);
        return variation;
    }

    const SearchResult& publish() {
        SearchResult& result = shared_.result;
        result.variations.resize(variations_.size());
        for (int rank = 0; rank < variations_.size(); ++rank)
            result.variations[rank] = for_caller(variations_[rank]);
        result.nodes = state_.counter.total_nodes();
        result.selective_depth = state_.deepest.value;
        return result;
    }

    SharedState& shared_;
    SearchState<G> state_;
    FixedList<Variation, max_variations> variations_;
    Ballot* ballot_ = nullptr;
    std::int64_t best_move_nodes_ = 0;
    int stable_iterations_ = 0;
    Score recent_score_;  ///< A running mean over the iterations.
};

template <class G>
std::unique_ptr<Worker> make_worker_of(const Rules& rules, SharedState& shared) {
    return std::make_unique<WorkerOf<G>>(static_cast<const RulesOf<G>&>(rules).game(), shared);
}

}  // namespace nihilo
