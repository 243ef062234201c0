// What the operating system knows about this process: time, cores, memory, terminals and Ctrl-C.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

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

/// Null if there is no room. A large block gets huge pages, where the system gives them on request.
void* allocate_aligned(std::size_t bytes, std::size_t alignment);
void free_aligned(void* memory);

bool input_is_terminal();
/// These two also say that the terminal shows colours and obeys other escape codes.
bool output_is_terminal();
bool errors_are_terminal();

/// The `nihilo` program: the running one, unless another has been set.
Path own_program();
/// For when the workshop runs inside another program, such as Python. Call it before any work starts.
void set_own_program(Path program);

/// The first call of `main`. It gives the arguments after the program's name, as a POSIX shell would: in
/// UTF-8, with wildcards expanded. From then on the standard streams pass bytes unchanged, and show UTF-8.
std::vector<std::string> begin_program(int count, char** words);

/// After this, Ctrl-C, SIGTERM and a closed terminal only request a stop, and a second Ctrl-C ends the
/// process. Writing to a closed pipe or past `ulimit -f` fails, and does not end it.
StopToken catch_interrupts();

}  // namespace nihilo
