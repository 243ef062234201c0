#include "search/worker.h"

#include <utility>

namespace nihilo {

std::int64_t NodeCounter::team_nodes() {
    const std::int64_t fresh = nodes_ - std::exchange(shared_, nodes_);
    return team_.nodes.fetch_add(fresh, std::memory_order_relaxed) + fresh;
}

void NodeCounter::check() {
    constexpr std::int64_t nodes_between_checks = 512;
    if (stopped_) {  // Moves made while the search unwinds are not searched, so they do not count.
        --nodes_;
        return;
    }
    const std::int64_t nodes_left = team_.limits.hard_nodes - team_nodes();
    // Even with no time at all, the first few hundred nodes are searched: they take microseconds.
    const bool timed = leader_ && team_.observer && nodes_ > 1;
    if (timed) team_.observer->poll();
    stopped_ = team_.stop.load(std::memory_order_relaxed) || (leader_ && nodes_left <= 0 && has_answer_) ||
               (timed && team_.observer->elapsed_milliseconds() >= team_.limits.hard_milliseconds);
    next_check_ = stopped_ ? 0 : nodes_ + std::clamp<std::int64_t>(nodes_left, 1, nodes_between_checks);
}

}  // namespace nihilo
