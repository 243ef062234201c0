#include "system/work_clock.h"

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "system/machine.h"
#include "system/platform.h"

namespace nihilo {
namespace {

/// Nothing tells a process that it is being stopped, or for how long. So a thread looks at the time many
/// times a second, and a long gap between two looks was a pause. Both last as long as the process.
class Heartbeat {
public:
    /// A forked process has its parent's memory but not its thread, so it needs a heartbeat of its own.
    explicit Heartbeat(const Heartbeat* parent) : record_(parent == nullptr ? Record{} : parent->record_) {}

    bool is_of_this_process() const { return process_ == uv_os_getpid(); }

    WorkClock::Reading read() {
        const std::scoped_lock lock(mutex_);
        if (!std::exchange(started_, true)) start();
        look();  // After a pause, the reader may wake before the thread does.
        // Being told to continue gives away a stop that is too short to tell from a busy machine.
        return {record_.last_look - record_.paused_seconds, record_.gaps + platform::times_continued()};
    }

private:
    static constexpr std::chrono::milliseconds interval{50};
    static constexpr double shortest_pause_seconds = 0.5;

    struct Record {
        Stopwatch stopwatch;
        double last_look = 0;
        double paused_seconds = 0;
        std::uint64_t gaps = 0;
    };

    void start() {
        record_.last_look = record_.stopwatch.seconds();
        try {
            std::thread([this] { beat(); }).detach();
        } catch (const std::system_error&) {
            beating_ = false;  // Work that needs no threads should not fail for this one. All time counts.
        }
    }

    [[noreturn]] void beat() {
        while (true) {
            std::this_thread::sleep_for(interval);
            const std::scoped_lock lock(mutex_);
            look();
        }
    }

    void look() {
        const double now = record_.stopwatch.seconds();
        if (beating_ && now - record_.last_look >= shortest_pause_seconds) {
            record_.paused_seconds += now - record_.last_look;
            ++record_.gaps;
        }
        record_.last_look = now;
    }

    uv_pid_t process_ = uv_os_getpid();
    std::mutex mutex_;
    Record record_;
    bool started_ = false;
    bool beating_ = true;
};

WorkClock::Reading read_heartbeat() {
    static std::atomic<Heartbeat*> current;
    Heartbeat* heartbeat = current;
    if (heartbeat == nullptr || !heartbeat->is_of_this_process()) {
        auto fresh = std::make_unique<Heartbeat>(heartbeat);
        if (current.compare_exchange_strong(heartbeat, fresh.get())) heartbeat = fresh.release();
    }
    return heartbeat->read();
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
