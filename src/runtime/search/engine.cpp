#include "search/engine.h"

#include "games/list.h"

namespace nihilo {
namespace {

template <class... Games>
std::unique_ptr<Worker> make_worker_for(const Rules& rules, Team& team, GameList<Games...> /*games*/) {
    std::unique_ptr<Worker> worker;
    ((&rules == &rules_of<Games>() ? void(worker = make_worker<Games>(team)) : void()), ...);
    return worker;
}

}  // namespace

Engine::Engine(const Rules& rules, const Evaluation& evaluation, std::size_t table_bytes, int threads)
    : rules_(&rules), team_(std::make_unique<Team>(table_bytes)) {
    for (int thread = 0; thread < std::max(threads, 1); ++thread) {
        workers_.push_back(make_worker_for(rules, *team_, AllGames{}));
        workers_.back()->set_evaluation(evaluation);
    }
}

void Engine::set_evaluation(const Evaluation& evaluation) {
    for (const auto& worker : workers_) worker->set_evaluation(evaluation);
    clear();
}

void Engine::clear() {
    team_->table.clear();
    for (const auto& worker : workers_) worker->clear();
}

Score Engine::evaluate(const Board& board) {
    assert(&board.rules() == rules_);
    workers_[0]->set_position(board);
    return workers_[0]->evaluate();
}

void Engine::prepare(const Board& board, const Limits& limits, Observer* observer) {
    assert(&board.rules() == rules_);
    team_->limits = limits;
    team_->observer = observer;
    team_->stop.store(false, std::memory_order_relaxed);
    team_->nodes.store(0, std::memory_order_relaxed);
    team_->table.begin_search();
    for (const auto& worker : workers_) worker->set_position(board);
}

const SearchResult& Engine::search() {
    workers_[0]->search(true);
    team_->stop.store(true, std::memory_order_relaxed);
    return team_->result;
}

void Engine::assist(int thread) {
    workers_[thread]->search(false);
}

const SearchResult& Engine::search(const Board& board, const Limits& limits, Observer* observer) {
    prepare(board, limits, observer);
    return search();
}

}  // namespace nihilo
