// Progress on standard error: a live bar with the rate and the time left on a terminal, and otherwise a
// plain line now and then.
#pragma once

#include <string>

#include "system/machine.h"

namespace nihilo {

/// One thread at a time.
class Progress {
public:
    /// `unit` names what is counted, such as "games". Without one, no count or rate is shown.
    Progress(std::string title, double total, std::string unit = "", double done_before = 0);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Whether `update` would show anything now. It spares a caller the making of a detail.
    bool due() const { return stopwatch_.seconds() >= next_showing_; }
    void update(double done, std::string_view detail = "");
    /// A line that stays, above the bar.
    void say(std::string_view line);

private:
    void erase_bar() const;

    std::string title_;
    double total_;
    std::string unit_;
    bool live_ = errors_are_terminal();
    Stopwatch stopwatch_;
    double next_showing_;
    double done_before_;  ///< Where a resumed job began, which must not count towards its rate.
};

}  // namespace nihilo
