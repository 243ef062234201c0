// For the few tests of what only some systems have.
#pragma once

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <string>

namespace nihilo {

#ifdef _WIN32
constexpr bool on_windows = true;
#else
constexpr bool on_windows = false;
#endif

#ifdef __linux__
constexpr bool on_linux = true;
#else
constexpr bool on_linux = false;
#endif

inline void set_variable(const char* name, const std::string& value) {
#ifdef _WIN32
    _putenv_s(name, value.c_str());
#else
    setenv(name, value.c_str(), 1);
#endif
}

/// Makes it seem that this process has just been paused. Windows has no such signal.
inline void seem_to_continue() {
#ifndef _WIN32
    std::raise(SIGCONT);
#endif
}

}  // namespace nihilo

/// Skips the test on Windows. `what` is the thing that it lacks, such as "a shell".
#define NIHILO_NEEDS_POSIX(what) \
    if (::nihilo::on_windows) GTEST_SKIP() << "Windows lacks " << (what)

/// For /dev/full, /proc and `ulimit -v`, which macOS lacks too.
#define NIHILO_NEEDS_LINUX(what) \
    if (!::nihilo::on_linux) GTEST_SKIP() << "only Linux has " << (what)
