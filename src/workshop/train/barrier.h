// Where the trainer's threads meet, twice a batch. A batch can be over in the time that waking a thread
// takes, so a thread spins for a moment before it sleeps.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

#include "core/aligned.h"

namespace nihilo {

class alignas(cache_line) Barrier {
public:
    /// With more threads than cores nobody spins, since the thread that is late needs the core.
    Barrier(int threads, int cores) : threads_(threads), spins_(threads <= cores ? all_spins : 0) {}

    /// Returns true when all have arrived, or false once the barrier is abandoned.
    [[nodiscard]] bool wait() {
        const std::uint64_t arrival = ++arrivals_;
        const std::uint64_t everyone = (arrival + threads_ - 1) / threads_ * threads_;
        if (arrival == everyone) wake_sleepers();
        const auto released = [&] { return arrivals_ >= everyone || abandoned_; };
        for (int spin = 0; spin < spins_ && !released(); ++spin) {
            if (spin >= eager_spins) std::this_thread::yield();
        }
        if (!released()) {
            std::unique_lock lock(mutex_);
            ++sleepers_;
            changed_.wait(lock, released);
            --sleepers_;
        }
        return arrivals_ >= everyone;
    }

    /// For a thread that will never arrive again.
    void abandon() {
        abandoned_ = true;
        wake_sleepers();
    }

private:
    static constexpr int eager_spins = 2000;
    static constexpr int all_spins = eager_spins + 2000;

    /// A thread counts itself asleep before its last look at the barrier, so none is missed.
    void wake_sleepers() {
        if (sleepers_ == 0) return;
        const std::scoped_lock lock(mutex_);
        changed_.notify_all();
    }

    std::uint64_t threads_;
    int spins_;
    std::atomic<std::uint64_t> arrivals_ = 0;
    std::atomic<bool> abandoned_ = false;
    std::atomic<int> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
};

}  // namespace nihilo
