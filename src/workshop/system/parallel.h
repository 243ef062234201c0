// Runs work on several threads, and brings their failures back to the caller.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>

namespace nihilo {

/// Calls `work(thread)` for each thread from 0 to `threads` - 1, number 0 on the calling thread. When all
/// have returned, it rethrows the first exception. If a thread cannot be started, that is an error and no
/// work is called, so work may safely wait for all the others.
void run_threads(int threads, const std::function<void(int)>& work);

/// Shares the indices from 0 to `count` - 1 among threads, and hands the results to `consume` one at a time
/// in index order. So what `consume` sees does not depend on the number of threads. It returns false to stop.
/// `make_worker()` runs once on each thread, and gives the function from an index to its result.
template <class MakeWorker, class Consume>
void map_in_order(std::uint64_t count, int threads, MakeWorker make_worker, Consume consume) {
    using Value = decltype(make_worker()(std::uint64_t{}));
    std::atomic<std::uint64_t> next_to_start = 0;
    std::atomic<bool> stopped = false;
    std::mutex mutex;
    std::map<std::uint64_t, Value> waiting;
    std::uint64_t next_to_consume = 0;

    run_threads(static_cast<int>(std::min<std::uint64_t>(threads, count)), [&](int /*thread*/) {
        try {
            auto worker = make_worker();
            for (std::uint64_t index = next_to_start++; index < count && !stopped; index = next_to_start++) {
                Value value = worker(index);
                const std::scoped_lock lock(mutex);
                waiting.emplace(index, std::move(value));
                while (!stopped && !waiting.empty() && waiting.begin()->first == next_to_consume) {
                    auto ready = waiting.extract(waiting.begin());
                    if (!consume(std::move(ready.mapped()))) stopped = true;
                    ++next_to_consume;
                }
            }
        } catch (...) {
            stopped = true;
            throw;
        }
    });
}

}  // namespace nihilo
