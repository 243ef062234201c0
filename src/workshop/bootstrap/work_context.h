// What a round or a gate has to work with, apart from the run itself: processors, a clock, a monitor and
// a pool of players.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <string_view>

#include "players/engine_player.h"
#include "selfplay/seats.h"
#include "system/machine.h"
#include "system/monitor.h"
#include "system/work_clock.h"

namespace nihilo {

/// Where games are played. Training always stays in this process.
enum class Executor : std::uint8_t { local, slurm };

/// Seconds since any fixed moment. It is called from one thread at a time.
using TimeSource = std::function<double()>;

inline TimeSource time_without_pauses() {
    return [clock = WorkClock()] { return clock.seconds(); };
}

/// A deadline that does not come.
inline constexpr double never = std::numeric_limits<double>::infinity();

/// A run's total times, over all the processes that have worked on it. Any thread may read it.
class RunClock {
public:
    RunClock(TimeSource source, double seconds_so_far, double cpu_seconds_so_far)
        : source_(std::move(source)),
          offset_(seconds_so_far - source_()),
          cpu_offset_(cpu_seconds_so_far - nihilo::cpu_seconds()) {}

    double seconds() const {
        const std::scoped_lock lock(*mutex_);
        return offset_ + source_();
    }
    double cpu_seconds() const { return cpu_offset_ + nihilo::cpu_seconds(); }

private:
    TimeSource source_;
    std::shared_ptr<std::mutex> mutex_ = std::make_shared<std::mutex>();
    double offset_;
    double cpu_offset_;
};

struct WorkContext {
    int threads = 1;
    Executor executor = Executor::local;
    RunClock clock{time_without_pauses(), 0, 0};
    Monitor monitor;
    /// Told, often, what is being done.
    std::function<void(std::string_view)> show_activity = [](std::string_view /*what*/) {};
    std::shared_ptr<PlayerPool> pool = std::make_shared<PlayerPool>();
    Seats* seats = nullptr;  ///< For self-play, while training has some of the threads.
};

}  // namespace nihilo
