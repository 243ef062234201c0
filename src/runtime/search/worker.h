// One thread's search, with its game hidden, and what the threads of one engine share.
#pragma once

#include <atomic>

#include "search/evaluation.h"
#include "search/limits.h"
#include "search/transposition_table.h"

namespace nihilo {

struct Team {
    explicit Team(std::size_t table_bytes) : table(table_bytes) {}

    TranspositionTable table;
    Limits limits;
    Observer* observer = nullptr;
    SearchResult result;  ///< Only the leader touches it.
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
    /// The leader watches the limits and writes the result. The others only fill the table, until `stop`.
    virtual void search(bool leader) = 0;
};

/// Defined in deepening.h, and instantiated once for each game.
template <class G>
std::unique_ptr<Worker> make_worker(Team& team);

/// Counts one worker's nodes, and decides when it must stop at once.
class NodeCounter {
public:
    explicit NodeCounter(Team& team) : team_(team) {}

    void start(bool leader) {
        leader_ = leader;
        nodes_ = shared_ = next_check_ = 0;
        stopped_ = has_answer_ = false;
    }

    void count() {
        if (++nodes_ >= next_check_) check();
    }
    /// From now on the node limit applies.
    void found_answer() { has_answer_ = true; }
    bool stopped() const { return stopped_; }
    std::int64_t own_nodes() const { return nodes_; }
    /// Publishes this worker's nodes, and gives the team's.
    std::int64_t team_nodes();

private:
    void check();

    Team& team_;
    std::int64_t nodes_ = 0;
    std::int64_t shared_ = 0;
    std::int64_t next_check_ = 0;
    bool leader_ = false;
    bool stopped_ = false;
    bool has_answer_ = false;
};

}  // namespace nihilo
