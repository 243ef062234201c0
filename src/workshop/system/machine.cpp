#include "system/machine.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <ctime>

#include "system/cgroup.h"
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
    return std::min(static_cast<int>(uv_available_parallelism()), cgroup_limits().cores);
}

std::uint64_t memory_limit() {
    rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
    ::getrlimit(RLIMIT_AS, &address_space);
    return std::min<std::uint64_t>(
        {uv_get_total_memory(), cgroup_limits().memory_bytes, address_space.rlim_cur});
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

void prepare_for_pipes() {
    std::signal(SIGPIPE, SIG_IGN);
    // A child takes eight descriptors, and a process usually starts with room for 1,024.
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::clamp<rlim_t>(1 << 15, files.rlim_cur, files.rlim_max);
    ::setrlimit(RLIMIT_NOFILE, &files);
    // A pipe would take the number of a standard stream that is closed, and then receive its prints.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
    }
}

StopToken catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { interrupt_seen = true; };
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    ::sigaction(SIGINT, &action, nullptr);
    action.sa_flags = SA_RESTART;  // `timeout` and a closing terminal each send their signal twice.
    ::sigaction(SIGTERM, &action, nullptr);
    // A closed terminal counts too, unless nohup has asked to ignore it.
    struct sigaction before{};
    if (::sigaction(SIGHUP, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
        ::sigaction(SIGHUP, &action, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return StopToken(interrupt_seen);
}

}  // namespace nihilo
