#include "search/worker.h"

#include <utility>

namespace nihilo {

std::int64_t NodeCounter::total_nodes() {
    const std::int64_t fresh = nodes_ - std::exchange(published_, nodes_);
    return shared_.nodes.fetch_add(fresh, std::memory_order_relaxed) + fresh;
}

void NodeCounter::check() {
    constexpr std::int64_t nodes_between_checks = 512;
    if (stopped_) {  // Moves made while the search unwinds are not searched, so they do not count.
        --nodes_;
        return;
    }
    const std::int64_t nodes_left = shared_.limits.hard_nodes - total_nodes();
    // Even with no time at all, the first few hundred nodes are searched: they take microseconds.
    const bool timed = is_main_ && shared_.observer && nodes_ > 1;
    if (timed) shared_.observer->poll();
    stopped_ = shared_.stop.load(std::memory_order_relaxed) || (is_main_ && nodes_left <= 0 && has_answer_) ||
               (timed && shared_.observer->elapsed_milliseconds() >= shared_.limits.hard_milliseconds);
    next_check_ = stopped_ ? 0 : nodes_ + std::clamp<std::int64_t>(nodes_left, 1, nodes_between_checks);
}

}  // namespace nihilo
