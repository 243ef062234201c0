// What the operating system knows about this process: time, cores, pages, terminals and Ctrl-C.
#pragma once

#include <chrono>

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

/// The cores that this process may use.
int core_count();

/// The system may refuse, which costs only speed.
void ask_for_huge_pages(void* memory, std::size_t bytes);

bool input_is_terminal();
bool output_is_terminal();
bool errors_are_terminal();

Path own_program();

/// After this, Ctrl-C, SIGTERM and SIGHUP only request a stop, and a second one ends the process. Writing to
/// a closed pipe fails, and does not end it.
StopToken catch_interrupts();
/// Throws Interrupted after Ctrl-C. Long loops call it between units of work.
void check_interrupt();

}  // namespace nihilo
