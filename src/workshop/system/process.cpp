// libuv starts, watches and reaps the children. Each has an event loop of its own, which runs only while a
// caller waits for that child, so no thread is needed and none is shared.
#include "system/process.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <mutex>
#include <system_error>

#include "system/errors.h"
#include "system/platform.h"
#include "system/work_clock.h"

namespace nihilo {
namespace {

void require_uv(int result, const char* action) {
    if (result < 0) throw std::runtime_error(fmt::format("cannot {}: {}", action, uv_strerror(result)));
}

/// libuv's types extend each other as C structs do, by beginning with the same fields.
template <class Base, class Derived>
Base* as(Derived& handle) {
    return reinterpret_cast<Base*>(&handle);
}

std::string program_file(const Program& program) {
    const std::string& name = program.words.at(0);
    if (!Path(name).has_parent_path()) return name;
    std::error_code ignored;
    const Path inside = program.directory / name;
    const bool is_inside = std::filesystem::exists(inside, ignored) ||
                           (platform::windows && std::filesystem::exists(Path(inside) += ".exe", ignored));
    return std::filesystem::absolute(is_inside ? inside : Path(name)).string();
}

}  // namespace

/// The child's standard output or error.
struct ChildStream {
    uv_pipe_t pipe{};
    std::string text;  ///< Received, and not yet taken.
    bool ended = false;
    std::array<char, 1 << 14> buffer{};

    bool is_full() const { return text.size() > Process::max_line_bytes; }

    /// Reads while the loop runs, until it is full. A child that says more must then wait.
    void listen() {
        pipe.data = this;
        if (ended || is_full()) return;
        const auto lend = [](uv_handle_t* handle, std::size_t /*wanted*/, uv_buf_t* space) {
            auto& room = static_cast<ChildStream*>(handle->data)->buffer;
            *space = uv_buf_init(room.data(), static_cast<unsigned>(room.size()));
        };
        const auto keep = [](uv_stream_t* stream, ssize_t count, const uv_buf_t* space) {
            ChildStream& self = *static_cast<ChildStream*>(stream->data);
            if (count > 0) self.text.append(space->base, count);
            self.ended = count < 0;
            if (self.ended || self.is_full()) uv_read_stop(stream);
        };
        uv_read_start(as<uv_stream_t>(pipe), lend, keep);
    }
};

struct Process::Child {
    uv_loop_t loop{};
    uv_timer_t timer{};
    uv_process_t process{};
    std::optional<platform::ProcessGroup> group;
    uv_pipe_t input{};
    uv_write_t write{};
    std::string unwritten;                ///< What `write` is sending.
    std::optional<int> write_result = 0;  ///< Empty while it does.
    ChildStream output;
    ChildStream errors;
    std::optional<ExitStatus> exit;

    Child() {
        require_uv(uv_loop_init(&loop), "watch another program");
        uv_timer_init(&loop, &timer);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        uv_walk(&loop, [](uv_handle_t* handle, void* /*unused*/) { close(handle); }, nullptr);
        uv_run(&loop, UV_RUN_DEFAULT);
        uv_loop_close(&loop);
    }

    static void close(uv_handle_t* handle) {
        if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
    }

    /// Joins one of our pipes to a stream of the child. `theirs` must stay open until the child has started.
    uv_stdio_container_t connect(uv_pipe_t& ours, Descriptor& theirs) {
        uv_pipe_init(&loop, &ours, 0);
        if (platform::windows) {
            const int direction = &ours == &input ? UV_READABLE_PIPE : UV_WRITABLE_PIPE;
            return {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | direction),
                    {.stream = as<uv_stream_t>(ours)}};
        }
        // Elsewhere libuv would make a socket, where "/dev/stdout" cannot be opened.
        std::array<uv_file, 2> ends{};
        require_uv(uv_pipe(ends.data(), 0, 0), "make a pipe");
        if (&ours == &input) std::swap(ends[0], ends[1]);
        uv_pipe_open(&ours, ends[0]);
        theirs = Descriptor(ends[1]);
        return {UV_INHERIT_FD, {.fd = ends[1]}};
    }

    /// Gives libuv's error, or 0.
    int start(const std::string& file, std::vector<std::string> words, const std::string& directory) {
        // On Windows and macOS, a child could inherit the pipes of another that is starting.
        static std::mutex one_at_a_time;
        const std::scoped_lock lock(one_at_a_time);
        std::array<Descriptor, 3> theirs{Descriptor(), Descriptor(), Descriptor()};
        std::array streams{connect(input, theirs[0]), connect(output.pipe, theirs[1]),
                           connect(errors.pipe, theirs[2])};
        // Out of the reach of Ctrl-C: with a hidden console of its own, or as the leader of a process group.
        const unsigned apart = platform::windows ? UV_PROCESS_WINDOWS_HIDE_CONSOLE : UV_PROCESS_DETACHED;
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
        const auto note_exit = [](uv_process_t* handle, std::int64_t code, int signal) {
            static_cast<Child*>(handle->data)->exit = ExitStatus{static_cast<int>(code), signal};
        };
        const uv_process_options_t options{.exit_cb = note_exit,
                                           .file = file.c_str(),
                                           .args = arguments.data(),
                                           .cwd = directory.empty() ? nullptr : directory.c_str(),
                                           .flags = apart,
                                           .stdio_count = static_cast<int>(streams.size()),
                                           .stdio = streams.data()};
        process.data = this;
        const int error = uv_spawn(&loop, &process, &options);
        if (error == 0) group.emplace(process);
        return error;
    }

    void start_writing(std::string_view text) {
        unwritten = text;
        write_result.reset();
        write.data = this;
        const uv_buf_t all = uv_buf_init(unwritten.data(), static_cast<unsigned>(unwritten.size()));
        const auto note_result = [](uv_write_t* request, int result) {
            static_cast<Child*>(request->data)->write_result = result;
        };
        const int error = uv_write(&write, as<uv_stream_t>(input), &all, 1, note_result);
        if (error < 0) write_result = error;
    }

    /// Until the child reads, writes or exits, or the time is up. It waits a tenth of a second at most, so
    /// that the caller can look for a stop.
    void wait(double seconds) {
        if (errors.is_full()) errors.text.erase(0, max_line_bytes / 2);
        output.listen();
        errors.listen();
        const auto milliseconds = static_cast<std::uint64_t>(std::clamp(seconds * 1000 + 1, 1.0, 100.0));
        uv_update_time(&loop);
        uv_timer_start(&timer, [](uv_timer_t* /*timer*/) {}, milliseconds, milliseconds);
        uv_run(&loop, seconds > 0 ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    }
};

std::string ExitStatus::text() const {
    if (overdue) return "did not exit, and was killed";
    // Windows tells of a crash by a status such as 0xC0000005.
    if (code < 0) return fmt::format("crashed with status 0x{:X}", static_cast<unsigned>(code));
    return signal != 0 ? fmt::format("was ended by signal {}", signal)
                       : fmt::format("exited with status {}", code);
}

Process::Process(const Program& program, StopToken stop) : name_(program.words.at(0)), stop_(stop) {
    std::error_code ignored;
    if (!program.directory.empty() && !std::filesystem::is_directory(program.directory, ignored)) {
        throw InputError(
            fmt::format("cannot start {}: {} is not a folder", name_, program.directory.string()));
    }
    static std::once_flag first_child;
    std::call_once(first_child, platform::prepare_for_pipes);
    child_ = std::make_unique<Child>();
    const int error = child_->start(program_file(program), program.words, program.directory.string());
    if (error == 0) return;
    const bool not_on_path = error == UV_ENOENT && !Path(name_).has_parent_path();
    throw InputError(
        fmt::format("cannot start {}: {}", name_, not_on_path ? "it is not on PATH" : uv_strerror(error)));
}

Process::~Process() {
    finish(0);
}

bool Process::write(std::string_view text, double time_limit) {
    if (uv_is_closing(as<uv_handle_t>(child_->input)) != 0) return false;
    const WorkClock clock;
    const auto written = [&] {
        // Waiting also reads, since the child may itself be waiting to write.
        for (bool last_look = false; !child_->write_result && !last_look;) {
            const double left = time_limit - clock.seconds();
            last_look = left <= 0;
            child_->wait(left);
        }
        return child_->write_result == 0;
    };
    if (!written()) return false;  // An earlier text may have run out of time.
    child_->start_writing(text);
    return written();
}

int Process::id() const {
    return child_->process.pid;
}

void Process::close_input() {
    Child::close(as<uv_handle_t>(child_->input));
}

std::optional<std::string> Process::read_line(double time_limit) {
    const WorkClock clock;
    std::string& text = child_->output.text;
    for (bool last_look = false;;) {
        const std::size_t length = std::min(text.find('\n'), text.size());
        if (length > max_line_bytes)
            throw OverlongLine(
                fmt::format("{} wrote a line of more than {} MB", name_, max_line_bytes >> 20));
        if (length < text.size() || (child_->output.ended && length > 0)) {
            std::string line = text.substr(0, length);
            text.erase(0, length + 1);
            if (line.ends_with('\r')) line.pop_back();
            return line;
        }
        if (child_->output.ended || last_look) return std::nullopt;
        stop_.check();
        const double left = time_limit - clock.seconds();
        last_look = left <= 0;
        child_->wait(left);
    }
}

bool Process::output_ended() const {
    return child_->output.ended && child_->output.text.empty();
}

const std::string& Process::errors() const {
    return child_->errors.text;
}

ExitStatus Process::finish(double time_limit) {
    if (status_) return *status_;
    close_input();
    const WorkClock clock;
    do {
        child_->wait(time_limit - clock.seconds());
    } while (!child_->exit && clock.seconds() < time_limit);
    const bool overdue = !child_->exit;
    if (overdue) uv_process_kill(&child_->process, SIGKILL);
    child_->group.reset();
    while (!child_->exit) child_->wait(1);
    child_->wait(0);
    status_ = child_->exit;
    status_->overdue = overdue && status_->signal == SIGKILL;
    return *status_;
}

ProgramResult run_program(const Program& program, double time_limit, StopToken stop) {
    Process process(program, stop);
    process.close_input();
    const WorkClock clock;
    ProgramResult result;
    while (!process.output_ended() && clock.seconds() < time_limit) {
        if (const auto line = process.read_line(time_limit - clock.seconds())) result.output += *line + '\n';
    }
    result.status = process.finish(time_limit - clock.seconds());
    result.errors = process.errors();
    return result;
}

}  // namespace nihilo
