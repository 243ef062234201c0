#include "system/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

#include "system/errors.h"

namespace nihilo {
namespace {

struct Pipe {
    Descriptor reading;
    Descriptor writing;

    /// Both ends close in any program started later, so no child holds another's pipe open.
    Pipe() {
        std::array<int, 2> ends{};
        if (::pipe2(ends.data(), O_CLOEXEC) != 0)
            throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
        reading = Descriptor(ends[0]);
        writing = Descriptor(ends[1]);
    }
};

/// No wait is longer than this allows, so that Ctrl-C is noticed on every thread.
int poll_milliseconds(double seconds) {
    return static_cast<int>(std::clamp(seconds * 1000 + 1, 0.0, 100.0));
}

std::string program_file(const Program& program) {
    const std::string& name = program.words.at(0);
    if (name.find('/') == std::string::npos) return name;
    std::error_code ignored;
    const Path inside = program.directory / name;
    return std::filesystem::absolute(std::filesystem::exists(inside, ignored) ? inside : Path(name));
}

/// `streams` become the child's standard input, output and error.
pid_t spawn(const Program& program, std::array<int, 3> streams) {
    std::error_code ignored;
    if (!program.directory.empty() && !std::filesystem::is_directory(program.directory, ignored)) {
        throw InputError(fmt::format("cannot start {}: {} is not a folder", program.words.at(0),
                                     program.directory.string()));
    }
    const std::string file = program_file(program);
    std::vector<std::string> words = program.words;
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; ++i) ::posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!program.directory.empty())
        ::posix_spawn_file_actions_addchdir_np(&actions, program.directory.c_str());
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    pid_t id = -1;
    const int error = ::posix_spawnp(&id, file.c_str(), &actions, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error == 0) return id;
    const bool not_on_path = error == ENOENT && file.find('/') == std::string::npos;
    throw InputError(fmt::format("cannot start {}: {}", words[0],
                                 not_on_path ? "it is not on PATH" : std::generic_category().message(error)));
}

/// Writing to a closed pipe raises SIGPIPE. It is held back and dropped on this thread alone, which leaves
/// the rest of the program's handling of it as it was. Gives the bytes written, or -1 if the pipe is closed.
ssize_t write_without_signal(int pipe, std::string_view text) {
    sigset_t broken_pipe;
    sigset_t before;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    ::pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    ssize_t written = ::write(pipe, text.data(), text.size());
    if (written < 0 && (errno == EAGAIN || errno == EINTR)) written = 0;
    const timespec at_once{};
    ::sigtimedwait(&broken_pipe, nullptr, &at_once);
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return written;
}

}  // namespace

std::string ExitStatus::text() const {
    if (overdue) return "did not exit, and was killed";
    return signal != 0 ? fmt::format("was ended by signal {}", signal)
                       : fmt::format("exited with status {}", code);
}

Process::Process(const Program& program) {
    Pipe input;
    Pipe output;
    Pipe errors;
    id_ = spawn(program, {input.reading.number(), output.writing.number(), errors.writing.number()});
    input_ = std::move(input.writing);
    output_.pipe = std::move(output.reading);
    errors_.pipe = std::move(errors.reading);
    ::fcntl(input_.number(), F_SETFL, O_NONBLOCK);
}

Process::~Process() {
    finish(0);
}

bool Process::write(std::string_view text, double time_limit) {
    const Stopwatch stopwatch;
    while (true) {
        const ssize_t written = write_without_signal(input_.number(), text);
        if (written < 0) return false;
        text.remove_prefix(written);
        if (text.empty()) return true;
        if (stopwatch.seconds() > time_limit) return false;
        receive(0.001);  // The child may itself be waiting to write.
    }
}

void Process::Stream::receive() {
    std::array<char, 1 << 16> buffer;
    const ssize_t count = ::read(pipe.number(), buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), count);
    if (count == 0 || (count < 0 && errno != EINTR)) pipe = Descriptor();
}

void Process::receive(double time_limit) {
    const bool has_room = output_.text.size() < max_buffered_bytes;
    std::array<pollfd, 2> pipes{
        {{has_room ? output_.pipe.number() : -1, POLLIN}, {errors_.pipe.number(), POLLIN}}};
    ::poll(pipes.data(), pipes.size(), poll_milliseconds(time_limit));
    if (pipes[0].revents != 0) output_.receive();
    if (pipes[1].revents != 0) errors_.receive();
    if (errors_.text.size() > max_buffered_bytes) errors_.text.erase(0, max_buffered_bytes / 2);
}

std::optional<std::string> Process::read_line(double time_limit) {
    const Stopwatch stopwatch;
    std::string& text = output_.text;
    for (bool last_look = false;;) {
        const std::size_t end = text.find('\n');
        const bool no_more = output_.pipe.number() < 0 || text.size() >= max_buffered_bytes;
        if (end != std::string::npos || (no_more && !text.empty())) {
            std::string line = text.substr(0, end);
            text.erase(0, line.size() + 1);
            if (line.ends_with('\r')) line.pop_back();
            return line;
        }
        if (no_more || last_look) return std::nullopt;
        check_interrupt();
        const double left = time_limit - stopwatch.seconds();
        last_look = left <= 0;
        receive(left);
    }
}

bool Process::has_exited() const {
    // It is not reaped yet, so its number cannot pass to another process before the group is killed.
    siginfo_t info{};
    return ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

ExitStatus Process::finish(double time_limit) {
    if (status_) return *status_;
    close_input();
    const Stopwatch stopwatch;
    while (!has_exited() && stopwatch.seconds() < time_limit) receive(0.001);
    const bool overdue = !has_exited();
    ::kill(-id_, SIGKILL);
    if (overdue) ::kill(id_, SIGKILL);  // In case it has left its group.
    int status = 0;
    while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    receive(0);
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    status_ = {signal == 0 ? WEXITSTATUS(status) : 0, signal, overdue && signal == SIGKILL};
    return *status_;
}

ProgramResult run_program(const Program& program, double time_limit) {
    Process process(program);
    process.close_input();
    const Stopwatch stopwatch;
    ProgramResult result;
    while (!process.output_ended() && stopwatch.seconds() < time_limit) {
        if (const auto line = process.read_line(time_limit - stopwatch.seconds()))
            result.output += *line + '\n';
    }
    result.status = process.finish(time_limit - stopwatch.seconds());
    result.errors = process.errors();
    return result;
}

}  // namespace nihilo
