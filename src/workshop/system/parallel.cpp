#include "system/parallel.h"

#include <fmt/core.h>

#include <exception>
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
        bool all_started = false;
        std::vector<Thread> others;
        // The threads wait on the mutex until all have started. GCC 12's std::latch can hang on Windows.
        std::unique_lock starting(mutex);
        const auto may_work = [&] {
            const std::scoped_lock lock(mutex);
            return all_started;
        };
        try {
            for (int thread = 1; thread < threads; ++thread) {
                others.emplace_back([&, may_work, thread] {
                    if (may_work()) guarded(thread);
                });
            }
        } catch (const std::exception& error) {
            throw std::runtime_error(fmt::format("only {} of {} threads could be started ({}); use fewer",
                                                 others.size() + 1, threads, error.what()));
        }
        all_started = true;
        starting.unlock();
        if (threads > 0) guarded(0);
    }
    if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace nihilo
