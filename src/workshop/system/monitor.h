// How long work is watched and stopped. It prints nothing and reads no global: its caller passes a Monitor.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "system/errors.h"

namespace nihilo {

/// A view of a flag that asks work to stop. Unlike std::stop_token's, a signal handler may set it.
class StopToken {
public:
    /// One that never asks.
    StopToken() = default;
    /// The flag must outlive the work.
    explicit StopToken(const std::atomic<bool>& flag) : flag_(&flag) {}

    bool requested() const { return flag_ != nullptr && *flag_; }
    /// Throws Interrupted once a stop is requested. Long loops call it between units of work.
    void check() const {
        if (requested()) throw Interrupted();
    }

private:
    const std::atomic<bool>* flag_ = nullptr;
};

/// How far a piece of work has come.
struct ProgressReport {
    std::string_view title;
    double done = 0;
    double total = 0;
    std::string_view unit;  ///< What is counted, such as "games". Empty where a count would mean nothing.
    double rate = 0;        ///< Units a second.
    std::string_view detail;
};

/// The default one never stops the work, and shows nothing. Callbacks come from one thread at a time, and
/// must not throw: a failure to show something may never cost work.
struct Monitor {
    StopToken stop;
    /// Called at most ten times a second, and with null when that piece of work ends.
    std::function<void(const ProgressReport*)> show_progress = [](const ProgressReport* /*report*/) {};
    /// A line that should stay in sight, such as a result or a warning.
    std::function<void(std::string_view)> say = [](std::string_view /*line*/) {};
};

}  // namespace nihilo
