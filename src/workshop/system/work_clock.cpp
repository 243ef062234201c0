#include "system/work_clock.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>

#include "system/machine.h"

namespace nihilo {
namespace {

std::atomic<std::uint64_t> times_continued;

/// Nothing tells a process that it is being stopped, or for how long. So a thread looks at the time many
/// times a second, and a long gap between two looks was a pause.
class Heartbeat {
public:
    Heartbeat() {
        // SIGCONT gives away a stop that is too short to tell from a busy machine.
        struct sigaction action{};
        action.sa_handler = [](int /*signal*/) { ++times_continued; };
        action.sa_flags = SA_RESTART;
        ::sigaction(SIGCONT, &action, nullptr);
        try {
            thread_ = std::jthread([this](const std::stop_token& stop) { beat(stop); });
        } catch (const std::system_error&) {
            beating_ = false;  // Work that needs no threads should not fail for this one. All time counts.
        }
    }

    WorkClock::Reading read() {
        const std::scoped_lock lock(mutex_);
        look();  // After a pause, the reader may wake before the thread does.
        return {last_look_ - paused_seconds_, gaps_ + times_continued};
    }

private:
    static constexpr std::chrono::milliseconds interval{50};
    static constexpr double shortest_pause_seconds = 0.5;

    void beat(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (!wake_.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) look();
    }

    void look() {
        const double now = stopwatch_.seconds();
        if (beating_ && now - last_look_ >= shortest_pause_seconds) {
            paused_seconds_ += now - last_look_;
            ++gaps_;
        }
        last_look_ = now;
    }

    std::mutex mutex_;
    std::condition_variable_any wake_;
    Stopwatch stopwatch_;
    double last_look_ = 0;
    double paused_seconds_ = 0;
    std::uint64_t gaps_ = 0;
    bool beating_ = true;
    std::jthread thread_;  ///< Last, so that it ends before the rest.
};

WorkClock::Reading read_heartbeat() {
    static Heartbeat heartbeat;
    return heartbeat.read();
}

}  // namespace

WorkClock::WorkClock() : start_(read_heartbeat()) {}

double WorkClock::seconds() const {
    return read_heartbeat().seconds - start_.seconds;
}

bool WorkClock::was_paused() const {
    return read_heartbeat().pauses != start_.pauses;
}

}  // namespace nihilo
