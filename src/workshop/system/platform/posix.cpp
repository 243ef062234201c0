// Linux and macOS.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <system_error>

#include "system/machine.h"
#include "system/platform.h"
#include "system/shell.h"

namespace nihilo {
namespace {

std::atomic<bool> interrupt_seen;
std::atomic<std::uint64_t> continue_signals;

void handle_signal(int signal, void (*handler)(int), int flags = 0) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | flags;
    ::sigaction(signal, &action, nullptr);
}

}  // namespace

// libuv's errors are the system's, negated. The system has words for more of them, such as a full quota.
std::string platform::error_text(int error) {
    return std::generic_category().message(-error);
}

bool platform::is_device(const Path& path) {
    std::error_code absent;
    return std::filesystem::is_other(path, absent);
}

Descriptor platform::duplicate(const Descriptor& file) {
    const int number = ::fcntl(file.number(), F_DUPFD_CLOEXEC, 0);
    return Descriptor(number < 0 ? -errno : number);
}

int platform::try_lock(const Descriptor& file) {
    return ::flock(file.number(), LOCK_EX | LOCK_NB) == 0 ? 0 : -errno;
}

void platform::prepare_for_pipes() {
    std::signal(SIGPIPE, SIG_IGN);
    // A child takes eight descriptors, and a process starts with room for 1,024, or 256 on macOS. That system
    // also refuses some numbers below the limit that it states.
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    for (rlim_t wanted = 1 << 15; wanted > files.rlim_cur; wanted /= 2) {
        const rlimit more{std::min(wanted, files.rlim_max), files.rlim_max};
        if (::setrlimit(RLIMIT_NOFILE, &more) == 0) break;
    }
    // A pipe would take the number of a standard stream that is closed, and then receive its prints.
    for (const int stream : {0, 1, 2}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
    }
}

platform::ProcessGroup::ProcessGroup(const uv_process_t& leader) : id_(leader.pid) {}

platform::ProcessGroup::~ProcessGroup() {
    uv_kill(-static_cast<int>(id_), SIGKILL);
}

std::uint64_t platform::times_continued() {
    static std::once_flag first_call;
    std::call_once(first_call, [] { handle_signal(SIGCONT, [](int /*signal*/) { ++continue_signals; }); });
    return continue_signals;
}

std::uint64_t platform::address_space_limit() {
    rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
    ::getrlimit(RLIMIT_AS, &address_space);
    return address_space.rlim_cur;
}

bool platform::obeys_escape_codes(int /*descriptor*/) {
    return true;
}

void* allocate_aligned(std::size_t bytes, std::size_t alignment) {
    constexpr std::size_t huge_page = 2 << 20;
    const bool large = bytes >= huge_page / 2;
    const std::size_t step = std::max(alignment, large ? huge_page : sizeof(void*));
    if (bytes > SIZE_MAX - step) return nullptr;
    const std::size_t padded = std::max((bytes + step - 1) / step * step, step);
    void* memory = std::aligned_alloc(step, padded);
#ifdef MADV_HUGEPAGE
    if (large && memory != nullptr) ::madvise(memory, padded, MADV_HUGEPAGE);  // A refusal costs only speed.
#endif
    return memory;
}

void free_aligned(void* memory) {
    std::free(memory);
}

std::vector<std::string> begin_program(int count, char** words) {
    // Without /proc, as in a bare root, only the command tells where the program is.
    std::array<char, 2> beginning{};
    std::size_t size = beginning.size();
    if (uv_exepath(beginning.data(), &size) < 0) {
        const Path name = words[0];
        set_own_program(name.has_parent_path() ? std::filesystem::absolute(name) : name);
    }
    return {words + 1, words + count};
}

StopToken catch_interrupts() {
    const auto request_stop = [](int /*signal*/) { interrupt_seen = true; };
    handle_signal(SIGINT, request_stop, static_cast<int>(SA_RESETHAND));
    handle_signal(SIGTERM, request_stop);  // `timeout` and a closing terminal each send their signal twice.
    // A closed terminal counts too, unless nohup has asked to ignore it.
    struct sigaction before{};
    if (::sigaction(SIGHUP, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
        handle_signal(SIGHUP, request_stop);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return StopToken(interrupt_seen);
}

std::string shell_word(const Path& word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+";
    const std::string& text = word.native();
    if (!text.empty() && text.find_first_not_of(plain) == std::string::npos) return text;
    std::string quoted = "'";
    for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

}  // namespace nihilo
