// Where the threads meet, twice a batch. A batch can be over in the time that waking a thread takes, so
// they spin.
#pragma once

#include <atomic>
#include <thread>

#include "core/aligned.h"

namespace nihilo {

class alignas(cache_line) SpinBarrier {
public:
    explicit SpinBarrier(int threads) : threads_(threads) {}

    /// Returns true when all have arrived, or false once the barrier is abandoned.
    [[nodiscard]] bool wait() {
        constexpr int eager_spins = 2000;
        const std::uint64_t everyone = (arrivals_++ / threads_ + 1) * threads_;
        for (int spins = 0; arrivals_ < everyone;) {
            if (abandoned_) return false;
            if (spins < eager_spins) {
                ++spins;
            } else {
                std::this_thread::yield();  // The thread that is late may need this core.
            }
        }
        return true;
    }

    /// For a thread that will never arrive again.
    void abandon() { abandoned_ = true; }

private:
    std::uint64_t threads_;
    std::atomic<std::uint64_t> arrivals_ = 0;
    std::atomic<bool> abandoned_ = false;
};

}  // namespace nihilo
