#include "system/machine.h"

#include <algorithm>
#include <array>

#include "system/cgroup.h"
#include "system/platform.h"

namespace nihilo {
namespace {

Path given_program;

bool is_terminal(int descriptor) {
    return uv_guess_handle(descriptor) == UV_TTY;
}

}  // namespace

double cpu_seconds() {
    uv_rusage_t used{};
    uv_getrusage(&used);
    return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
}

int core_count() {
    return std::min(static_cast<int>(uv_available_parallelism()), cgroup_limits().cores);
}

std::uint64_t memory_limit() {
    return std::min({uv_get_total_memory(), cgroup_limits().memory_bytes, platform::address_space_limit()});
}

bool input_is_terminal() {
    return is_terminal(0);
}

bool output_is_terminal() {
    return is_terminal(1) && platform::obeys_escape_codes(1);
}

bool errors_are_terminal() {
    return is_terminal(2) && platform::obeys_escape_codes(2);
}

Path own_program() {
    if (!given_program.empty()) return given_program;
    std::array<char, 1 << 15> buffer{};
    std::size_t size = buffer.size();
    if (const int error = uv_exepath(buffer.data(), &size); error < 0)
        throw std::runtime_error("cannot find this program's file: " + platform::error_text(error));
    constexpr std::string_view replaced = " (deleted)";  // Linux adds it once the program has been rebuilt.
    std::string_view path(buffer.data(), size);
    if (path.ends_with(replaced)) path.remove_suffix(replaced.size());
    return path;
}

void set_own_program(Path program) {
    given_program = std::move(program);
}

}  // namespace nihilo
