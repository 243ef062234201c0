// The search, for any game. The caller owns the threads and the clock.
//
//     engine.prepare(board, limits);
//     // optionally: engine.assist(1), engine.assist(2) ... each on a thread of its own
//     MoveCode move = engine.search().best_move();
#pragma once

#include <memory>
#include <vector>

#include "search/worker.h"

namespace nihilo {

/// Only `assist` and `stop` may be called while a search runs. A search allocates nothing, and on one
/// thread and without a clock it depends only on the calls made since `clear`.
class Engine {
public:
    Engine(const Rules& rules, const Evaluation& evaluation, std::size_t table_bytes, int threads = 1);

    const Rules& rules() const { return *rules_; }
    int threads() const { return static_cast<int>(workers_.size()); }

    /// At first they are the game's own.
    const SearchParameters& parameters() const { return shared_->parameters; }
    void set_parameters(const SearchParameters& parameters) { shared_->parameters = parameters; }

    /// Also clears.
    void set_evaluation(const Evaluation& evaluation);
    /// Forgets all earlier searches, as for a new game.
    void clear();

    /// The static score. Boards must be of the engine's game.
    Score evaluate(const Board& board);

    /// Takes copies of the board and the limits. The observer must outlive the search.
    void prepare(const Board& board, const Limits& limits, Observer* observer = nullptr);
    /// Runs the prepared search, and then stops the helper threads. The result lasts until the next
    /// `prepare`.
    const SearchResult& search();
    /// Helps the prepared search until it ends. `thread` is from 1 to `threads()` - 1.
    void assist(int thread);
    /// From any thread, at any time after `prepare`.
    void stop() { shared_->stop = true; }

    /// Prepares and searches, on the calling thread alone.
    const SearchResult& search(const Board& board, const Limits& limits, Observer* observer = nullptr);

    /// Of the running or the last search. Up to a few hundred for each thread may be missing.
    std::int64_t nodes() const { return shared_->nodes.load(std::memory_order_relaxed); }
    int table_permille_used() const { return shared_->table.permille_used(); }

private:
    void count_votes();

    const Rules* rules_;
    std::unique_ptr<SharedState> shared_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::vector<Ballot> ballots_;   ///< The helper threads'.
    std::vector<Variation> votes_;  ///< Room to count them, with the main thread's own.
};

}  // namespace nihilo
