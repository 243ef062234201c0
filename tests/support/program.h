// Runs the real program with no shell, which Windows lacks.
#pragma once

#include <csignal>
#include <string>
#include <utility>
#include <vector>

#include "support/systems.h"
#include "system/process.h"

namespace nihilo {

/// The arguments are split at spaces, except between single quotes.
inline Program nihilo_command(const std::string& arguments, const Path& folder = {},
                              const std::string& program = NIHILO_PROGRAM) {
    std::vector<std::string> words{program};
    bool quoted = false;
    bool between_words = true;
    for (const char letter : arguments) {
        if (letter == ' ' && !quoted) {
            between_words = true;
            continue;
        }
        if (std::exchange(between_words, false)) words.emplace_back();
        if (letter == '\'') {
            quoted = !quoted;
        } else {
            words.back() += letter;
        }
    }
    return {words, folder};
}

/// Runs it in `folder` to its end, with `input` as all of its standard input.
inline ProgramResult run_nihilo(const std::string& arguments, const Path& folder = {},
                                std::string_view input = "") {
    constexpr double ample_seconds = 250;
    Process process(nihilo_command(arguments, folder));
    if (!input.empty()) process.write(input, ample_seconds);
    process.close_input();
    ProgramResult result;
    while (const std::optional<std::string> line = process.read_line(ample_seconds))
        result.output += *line + '\n';
    result.status = process.finish(process.output_ended() ? ample_seconds : 0);
    result.errors = process.errors();
    return result;
}

constexpr int kill_signal = 9;

/// The signals that stop a command: a kill, and those that it hears. On Windows there is only the first.
inline std::vector<int> stop_signals() {
#ifdef _WIN32
    return {kill_signal};
#else
    return {SIGKILL, SIGINT, SIGHUP, SIGTERM};
#endif
}

/// Sends the signal once `is_time()`, unless the command has ended by then, and waits for its end.
template <class Condition>
ProgramResult signal_when(const Program& command, Condition is_time, int signal = kill_signal) {
    Process process(command);
    ProgramResult result;
    for (bool sent = false; !process.output_ended();) {
        if (!sent && is_time()) {
#ifdef _WIN32
            sent = process.finish(0).signal == signal;
#else
            sent = ::kill(process.id(), signal) == 0;
#endif
        }
        if (const std::optional<std::string> line = process.read_line(0.001)) result.output += *line + '\n';
    }
    result.status = process.finish(100);
    result.errors = process.errors();
    return result;
}

}  // namespace nihilo
