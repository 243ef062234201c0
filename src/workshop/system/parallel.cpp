#include "system/parallel.h"

#include <exception>
#include <thread>
#include <vector>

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
        std::vector<std::jthread> others;
        for (int thread = 1; thread < threads; ++thread) others.emplace_back(guarded, thread);
        if (threads > 0) guarded(0);
    }
    if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace nihilo
