#include "system/parallel.h"

#include <fmt/core.h>

#include <exception>
#include <latch>
#include <stdexcept>
#include <vector>

#include "system/thread.h"

namespace nihilo {

void run_threads(int threads, const std::function<void(int)>& work) {
    std::mutex mutex;
    std::exception_ptr first_failure;
    const auto guarded = [&](int thread) {
        try {
            work(thread);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (!first_failure) first_failure = std::current_exception();
        }
    };
    {
        std::latch starting(1);
        bool all_started = false;
        std::vector<Thread> others;
        try {
            for (int thread = 1; thread < threads; ++thread) {
                others.emplace_back([&, thread] {
                    starting.wait();
                    if (all_started) guarded(thread);
                });
            }
        } catch (const std::exception& error) {
            starting.count_down();
            throw std::runtime_error(fmt::format("only {} of {} threads could be started ({}); use fewer",
                                                 others.size() + 1, threads, error.what()));
        }
        all_started = true;
        starting.count_down();
        if (threads > 0) guarded(0);
    }
    if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace nihilo
