#include "system/machine.h"

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

#include "system/errors.h"

namespace nihilo {
namespace {

std::atomic<bool> interrupt_seen;

}  // namespace

double cpu_seconds() {
    timespec used{};
    ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
}

int core_count() {
    cpu_set_t allowed;
    return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void ask_for_huge_pages(void* memory, std::size_t bytes) {
    ::madvise(memory, bytes, MADV_HUGEPAGE);
}

bool input_is_terminal() {
    return ::isatty(STDIN_FILENO) != 0;
}

bool output_is_terminal() {
    return ::isatty(STDOUT_FILENO) != 0;
}

bool errors_are_terminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

Path own_program() {
    constexpr std::string_view replaced = " (deleted)";  // Linux adds it once the program has been rebuilt.
    std::string path = std::filesystem::read_symlink("/proc/self/exe");
    if (path.ends_with(replaced)) path.resize(path.size() - replaced.size());
    return path;
}

StopToken catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { interrupt_seen = true; };
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
    // A closed terminal counts too, unless nohup has asked to ignore it.
    struct sigaction before{};
    if (::sigaction(SIGHUP, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
        ::sigaction(SIGHUP, &action, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    return StopToken(interrupt_seen);
}

void check_interrupt() {
    if (interrupt_seen) throw Interrupted();
}

}  // namespace nihilo
