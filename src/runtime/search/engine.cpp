#include "search/engine.h"

#include "search/registry.h"

namespace nihilo {

Engine::Engine(const Rules& rules, const Evaluation& evaluation, std::size_t table_bytes, int threads)
    : rules_(&rules), shared_(std::make_unique<SharedState>(rules.search_parameters(), table_bytes)) {
    for (int thread = 0; thread < std::max(threads, 1); ++thread) {
        workers_.push_back(make_worker(rules, *shared_));
        workers_.back()->set_evaluation(evaluation);
    }
}

void Engine::set_evaluation(const Evaluation& evaluation) {
    for (const auto& worker : workers_) worker->set_evaluation(evaluation);
    clear();
}

void Engine::clear() {
    shared_->table.clear();
    for (const auto& worker : workers_) worker->clear();
}

Score Engine::evaluate(const Board& board) {
    assert(&board.rules() == rules_);
    workers_[0]->set_position(board);
    return workers_[0]->evaluate();
}

void Engine::prepare(const Board& board, const Limits& limits, Observer* observer) {
    assert(&board.rules() == rules_);
    shared_->limits = limits;
    shared_->observer = observer;
    shared_->stop.store(false, std::memory_order_relaxed);
    shared_->nodes.store(0, std::memory_order_relaxed);
    shared_->table.begin_search();
    for (const auto& worker : workers_) worker->set_position(board);
}

const SearchResult& Engine::search() {
    workers_[0]->search(true);
    shared_->stop.store(true, std::memory_order_relaxed);
    return shared_->result;
}

void Engine::assist(int thread) {
    workers_[thread]->search(false);
}

const SearchResult& Engine::search(const Board& board, const Limits& limits, Observer* observer) {
    prepare(board, limits, observer);
    return search();
}

}  // namespace nihilo
