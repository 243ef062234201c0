// Time that leaves out the pauses in which this process did not run: Ctrl-Z or SIGSTOP, a frozen container,
// a suspended cluster job.
#pragma once

#include <cstdint>

namespace nihilo {

/// A stopwatch that starts when it is made. Any thread may read it.
class WorkClock {
public:
    WorkClock();

    double seconds() const;
    /// Whether there has been a pause since the start, even one too short for `seconds` to leave out.
    bool was_paused() const;

    struct Reading {
        double seconds = 0;
        std::uint64_t pauses = 0;
    };

private:
    Reading start_;
};

}  // namespace nihilo
