#include "search/engine.h"

#include "search/registry.h"

namespace nihilo {

Engine::Engine(const Rules& rules, const Evaluation& evaluation, std::size_t table_bytes, int threads)
    : rules_(&rules),
      shared_(std::make_unique<SharedState>(rules.search_parameters(), table_bytes, threads)),
      ballots_(std::max(threads, 1) - 1),
      votes_(ballots_.size() + 1) {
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
    shared_->corrections.clear();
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
    for (Ballot& ballot : ballots_) ballot.clear();
    for (const auto& worker : workers_) worker->set_position(board);
}

const SearchResult& Engine::search() {
    workers_[0]->search(nullptr);
    shared_->stop.store(true, std::memory_order_relaxed);
    // A caller who asks for several variations, or for a depth, gets just what the main thread found.
    if (!ballots_.empty() && shared_->limits.variations <= 1 && shared_->limits.depth >= max_depth)
        count_votes();
    return shared_->result;
}

void Engine::count_votes() {
    auto& variations = shared_->result.variations;
    if (variations.empty()) return;
    votes_[0] = variations[0];
    std::size_t count = 1;
    for (Ballot& ballot : ballots_) count += ballot.read(votes_[count]) ? 1 : 0;
    const int winner = elect(std::span(votes_).first(count));
    if (winner == 0) return;
    variations[0] = votes_[winner];
    if (shared_->observer) shared_->observer->report(shared_->result);
}

void Engine::assist(int thread) {
    workers_[thread]->search(&ballots_[thread - 1]);
}

const SearchResult& Engine::search(const Board& board, const Limits& limits, Observer* observer) {
    prepare(board, limits, observer);
    return search();
}

}  // namespace nihilo
