// The line of play that the search is looking at: the end of the game so far, then its own moves. It keeps
// the positions for the rules, and the network's accumulators in step with them.
#pragma once

#include <new>

#include "games/rules_of.h"
#include "nnue/evaluator.h"
#include "search/evaluation.h"

namespace nihilo {

template <Game G>
class SearchLine {
public:
    using Position = typename G::Position;

    explicit SearchLine(const G& game)
        : game_(game), positions_(max_lookback + 1 + max_ply.value, game.start()) {}

    void set_evaluation(const Evaluation& evaluation) {
        evaluator_.reset();
        evaluation_ = evaluation;
        if (evaluation.network) evaluator_.emplace(*evaluation.network, *evaluation.map, *evaluation.kernels);
    }

    void reset(std::span<const Position> played) {
        const auto kept =
            played.last(std::min<std::size_t>(played.size(), game_.lookback(played.back()) + 1));
        root_ = now_ = std::copy(kept.begin(), kept.end(), positions_.data()) - 1;
        if constexpr (HasDrawCounters<G>) *root_ = game_.played_on(*root_, 0);
        if (!evaluator_) return;
        Snapshot snapshot;
        take_snapshot(game_, *now_, snapshot);
        evaluator_->reset(snapshot);
    }

    const Position& position() const { return *now_; }
    const Position& root() const { return *root_; }
    /// For a position that differs in its draw counters alone.
    void replace_root(const Position& position) { *root_ = position; }
    std::span<const Position> positions() const { return {positions_.data(), now_ + 1}; }

    void play(typename G::Move move) {
        const Position& before = *now_;
        new (++now_) Position(game_.play(before, move));  // Built in place, to spare a copy.
        if (evaluator_) game_.list_changes(before, move, evaluator_->push(game_.king_squares(*now_)));
    }
    void undo() {
        --now_;
        if (evaluator_) evaluator_->pop();
    }

    // A pass moves no piece, so the accumulators stay as they are.
    void pass() {
        now_[1] = game_.pass(*now_);
        ++now_;
    }
    void undo_pass() { --now_; }

    Score evaluate() {
        if (evaluator_) {
            return evaluator_->evaluate(
                game_.mover(*now_), game_.piece_count(*now_),
                [this](PieceSquares& list) { game_.list_piece_squares(*now_, list); });
        }
        if constexpr (HasClassical<G>) {
            if (evaluation_.kind == Evaluation::Kind::classical) return bounded(game_.classical(*now_));
        }
        return bounded(game_.material(*now_));
    }

private:
    [[no_unique_address]] G game_;
    std::vector<Position> positions_;
    Position* root_ = positions_.data();
    Position* now_ = root_;
    Evaluation evaluation_;
    std::optional<Evaluator> evaluator_;
};

}  // namespace nihilo
