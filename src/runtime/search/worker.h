// One thread's search, with its game hidden, and what the threads of one engine share. They follow Lazy SMP:
// each searches the same root by itself, and they help each other through the transposition table and the
// correction history. At the end they vote on the move.
#pragma once

#include <atomic>

#include "search/evaluation.h"
#include "search/history.h"
#include "search/transposition_table.h"
#include "search/voting.h"

namespace nihilo {

struct SharedState {
    SharedState(const SearchParameters& numbers, std::size_t table_bytes, int threads = 1)
        : parameters(numbers), table(table_bytes), corrections(threads) {}

    SearchParameters parameters;
    TranspositionTable table;
    CorrectionHistory corrections;
    Limits limits;
    Observer* observer = nullptr;
    SearchResult result;  ///< Only the main thread touches it.
    alignas(cache_line) std::atomic<bool> stop = false;
    std::atomic<std::int64_t> nodes = 0;  ///< Each worker adds its own now and then.
};

class Worker {
public:
    virtual ~Worker() = default;

    virtual void set_evaluation(const Evaluation& evaluation) = 0;
    virtual void clear() = 0;
    /// The board must be of the worker's game.
    virtual void set_position(const Board& board) = 0;
    virtual Score evaluate() = 0;
    /// The main thread has no ballot: it watches the limits and writes the result. A helper keeps its best
    /// variation on its ballot, and searches until `stop`.
    virtual void search(Ballot* ballot) = 0;
};

/// Defined in deepening.h, and instantiated once for each type of game. The rules must be of that type.
template <class G>
std::unique_ptr<Worker> make_worker_of(const Rules& rules, SharedState& shared);

/// Counts one worker's nodes, and decides when it must stop at once.
class NodeCounter {
public:
    explicit NodeCounter(SharedState& shared) : shared_(shared) {}

    void start(bool is_main) {
        is_main_ = is_main;
        nodes_ = published_ = next_check_ = 0;
        stopped_ = has_answer_ = false;
    }

    void count() {
        if (++nodes_ >= next_check_) check();
    }
    /// From now on the node limit applies.
    void found_answer() { has_answer_ = true; }
    bool stopped() const { return stopped_; }
    std::int64_t own_nodes() const { return nodes_; }
    /// Publishes this worker's nodes, and gives those of all workers.
    std::int64_t total_nodes();

private:
    void check();

    SharedState& shared_;
    std::int64_t nodes_ = 0;
    std::int64_t published_ = 0;
    std::int64_t next_check_ = 0;
    bool is_main_ = false;
    bool stopped_ = false;
    bool has_answer_ = false;
};

}  // namespace nihilo
