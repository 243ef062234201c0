// What the operating system knows about this process: time, cores, memory, terminals and Ctrl-C.
#pragma once

#include <chrono>
#include <cstdint>

#include "system/files.h"
#include "system/monitor.h"

namespace nihilo {

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// Processor time so far, over all of this process's threads.
double cpu_seconds();

/// The cores that this process can keep busy: those it may run on, or its cgroup's CPU quota if that is less.
int core_count();

/// The bytes that this process could fill: the least of the machine's memory, its cgroup's limit and
/// `ulimit -v`. The kernel grants more than it has and kills the process that then uses it, so a large
/// request must be checked beforehand.
std::uint64_t memory_limit();

/// The system may refuse, which costs only speed.
void ask_for_huge_pages(void* memory, std::size_t bytes);

bool input_is_terminal();
bool output_is_terminal();
bool errors_are_terminal();

Path own_program();

/// Lets this process hold the pipes of hundreds of children, and outlive a write to one that has gone.
void prepare_for_pipes();

/// After this, Ctrl-C, SIGTERM and SIGHUP only request a stop, and a second Ctrl-C ends the process.
/// Writing to a closed pipe or past `ulimit -f` fails, and does not end it.
StopToken catch_interrupts();

}  // namespace nihilo
