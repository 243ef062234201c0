// Child programs, started from a list of arguments with no shell, and spoken to through pipes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "system/files.h"
#include "system/machine.h"
#include "system/monitor.h"

namespace nihilo {

struct Program {
    /// The program, then its arguments. A name without a slash is looked up on PATH. A relative path counts
    /// from `directory` if the file is there, and otherwise from this process's own.
    std::vector<std::string> words;
    Path directory;  ///< Where it runs. Empty for this process's own.
};

struct ExitStatus {
    int code = 0;
    int signal = 0;        ///< The one that ended it, or 0.
    bool overdue = false;  ///< It was still running, and was killed.

    bool succeeded() const { return code == 0 && signal == 0; }
    /// Such as "exited with status 3".
    std::string text() const;
};

/// A child wrote a line of more than `Process::max_line_bytes`.
class OverlongLine : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A running child, used by one thread at a time. Ctrl-C does not reach it, and whatever it started is killed
/// with it when it goes out of scope. Time limits are in seconds, and leave out any pause of this process.
class Process {
public:
    static constexpr std::size_t max_line_bytes = 1 << 20;

    /// An InputError if it cannot be started.
    explicit Process(const Program& program, StopToken stop = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// False if the child has closed its input, or does not read it in time.
    bool write(std::string_view text, double time_limit);
    void close_input();
    /// The system's number for it.
    int id() const;

    /// The next line, without its end. Empty if time runs out or the output has ended. Throws OverlongLine,
    /// or Interrupted once a stop is requested.
    std::optional<std::string> read_line(double time_limit);
    bool output_ended() const;
    /// The latest of what it wrote to standard error.
    const std::string& errors() const;

    /// Closes its input, lets it exit, and kills it if it does not do so in time.
    ExitStatus finish(double time_limit);

private:
    struct Child;

    std::unique_ptr<Child> child_;
    std::string name_;
    StopToken stop_;
    std::optional<ExitStatus> status_;
};

struct ProgramResult {
    ExitStatus status;
    std::string output;  ///< Whole lines, each ended by "\n".
    std::string errors;
};

/// Runs a program that gets no input to its end, or until the time limit. It throws as `read_line` does.
ProgramResult run_program(const Program& program, double time_limit, StopToken stop = {});

}  // namespace nihilo
