#include "system/parallel.h"

#include <fmt/core.h>

#include <exception>
#include <optional>
#include <stdexcept>
#include <vector>

#include "system/cpu_use.h"
#include "system/machine.h"
#include "system/thread.h"

namespace nihilo {
namespace {

/// Counts the processor time that passes while at least one of these exists.
class SharedWork {
public:
    SharedWork() {
        const std::scoped_lock lock(mutex);
        if (under_way++ == 0) began = cpu_seconds();
    }
    SharedWork(const SharedWork&) = delete;
    SharedWork& operator=(const SharedWork&) = delete;
    ~SharedWork() {
        const std::scoped_lock lock(mutex);
        if (--under_way == 0) total += cpu_seconds() - began;
    }

    static double seconds() {
        const std::scoped_lock lock(mutex);
        return total;
    }

private:
    static inline std::mutex mutex;
    static inline int under_way = 0;
    static inline double began = 0;
    static inline double total = 0;
};

}  // namespace

CpuUse cpu_use() {
    return {cpu_seconds(), SharedWork::seconds()};
}

void run_threads(int threads, const std::function<void(int)>& work) {
    std::optional<SharedWork> counted;
    if (threads > 1) counted.emplace();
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
