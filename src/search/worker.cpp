#include "search/worker.h"

#include <utility>

namespace nihilo {

std::int64_t NodeCounter::team_nodes() {
    const std::int64_t fresh = nodes_ - std::exchange(shared_, nodes_);
    return team_.nodes.fetch_add(fresh, std::memory_order_relaxed) + fresh;
}

void NodeCounter::check() {
    constexpr std::int64_t nodes_between_checks = 512;
    const std::int64_t nodes_left = team_.limits.hard_nodes - team_nodes();
    next_check_ = nodes_ + std::clamp<std::int64_t>(nodes_left, 1, nodes_between_checks);
    stopped_ = stopped_ || team_.stop.load(std::memory_order_relaxed);
    if (!leader_) return;
    // Even with no time at all, the first few hundred nodes are searched: they take microseconds.
    const std::int64_t elapsed = team_.observer && nodes_ > 1 ? team_.observer->elapsed_milliseconds() : -1;
    stopped_ = stopped_ || (nodes_left <= 0 && has_answer_) || elapsed >= team_.limits.hard_milliseconds;
}

}  // namespace nihilo
