// The progress of one piece of work, reported to a Monitor now and then.
#pragma once

#include <string>

#include "system/machine.h"
#include "system/monitor.h"
#include "system/work_clock.h"

namespace nihilo {

/// One thread at a time.
class Progress {
public:
    /// `unit` names what is counted, such as "games". Without one, no count or rate is shown.
    Progress(Monitor monitor, std::string title, double total, std::string unit = "", double done_before = 0);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { monitor_.show_progress(nullptr); }

    /// Whether `update` would report anything now. It spares a caller the making of a detail.
    bool due() const { return clock_.seconds() >= next_report_; }
    void update(double done, std::string_view detail = "");
    void say(std::string_view line) const { monitor_.say(line); }

private:
    static constexpr double seconds_between_reports = 0.1;

    Monitor monitor_;
    std::string title_;
    double total_;
    std::string unit_;
    double done_before_;  ///< Where a resumed job began, which must not count towards its rate.
    WorkClock clock_;
    double next_report_ = seconds_between_reports;
};

}  // namespace nihilo
