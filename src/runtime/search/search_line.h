// The line of play that the search is looking at: the end of the game so far, then its own moves. It keeps
// the positions for the rules, and the network's accumulators in step with them.
#pragma once

#include <new>

#include "games/rules_of.h"
#include "nnue/evaluator.h"
#include "search/evaluation.h"
#include "search/evaluation_cache.h"

namespace nihilo {

template <Game G>
class SearchLine {
public:
    using Position = typename G::Position;

    explicit SearchLine(const G& game)
        : game_(game), positions_(max_lookback + 1 + max_ply.value, game.start()) {}

    void set_evaluation(const Evaluation& evaluation) {
        evaluator_.reset();
        cache_.reset();
        evaluation_ = evaluation;
        conversion_ = ScoreConversion(evaluation);
        if (!evaluation.network) return;
        evaluator_.emplace(*evaluation.network, *evaluation.map, *evaluation.kernels);
        if (!evaluation.network->architecture.hidden.empty() || evaluation.map->set.attacks) cache_.emplace();
    }

    void reset(std::span<const Position> played) {
        const auto kept =
            played.last(std::min<std::size_t>(played.size(), game_.lookback(played.back()) + 1));
        root_ = now_ = std::copy(kept.begin(), kept.end(), positions_.data()) - 1;
        if constexpr (HasDrawCounters<G>) *root_ = game_.played_on(*root_, 0);
        if (!evaluator_) return;
        Snapshot snapshot;
        take_snapshot(game_, *now_, snapshot, /*attacks=*/false);
        evaluator_->reset(snapshot);
        if (cache_) cache_->reset(snapshot.piece_squares);
    }

    const Position& position() const { return *now_; }
    const Position& root() const { return *root_; }
    /// For a position that differs in its draw counters alone.
    void replace_root(const Position& position) { *root_ = position; }
    std::span<const Position> positions() const { return {positions_.data(), now_ + 1}; }

    void play(typename G::Move move) {
        const Position& before = *now_;
        new (++now_) Position(game_.play(before, move));  // Built in place, to spare a copy.
        if (!evaluator_) return;
        Changes& changes = evaluator_->push(game_.king_squares(*now_));
        game_.list_changes(before, move, changes);
        if (cache_) cache_->push(changes);
    }
    void undo() {
        --now_;
        if (evaluator_) evaluator_->pop();
        if (cache_) cache_->pop();
    }

    // A pass moves no piece, so the accumulators stay as they are.
    void pass() {
        now_[1] = game_.pass(*now_);
        ++now_;
    }
    void undo_pass() { --now_; }

    /// In the search's unit.
    Score evaluate() {
        if (cache_) {
            if (const Maybe<Score> known = cache_->find(game_.mover(*now_))) return *known;
        }
        const Score score = conversion_.for_search(own_evaluation());
        if (cache_) cache_->keep(game_.mover(*now_), score);
        return score;
    }
    const ScoreConversion& conversion() const { return conversion_; }

    /// In the evaluation's own unit.
    Score own_evaluation() {
        if (evaluator_) {
            AttackFactsBySide facts;
            if constexpr (HasAttackFacts<G>) {
                if (evaluation_.map->set.attacks) game_.list_attack_facts(*now_, facts);
            }
            return evaluator_->evaluate(
                game_.mover(*now_), game_.piece_count(*now_), facts,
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
    ScoreConversion conversion_{evaluation_};
    std::optional<Evaluator> evaluator_;
    std::optional<EvaluationCache> cache_;
};

}  // namespace nihilo
