#include "system/progress.h"

namespace nihilo {

Progress::Progress(Monitor monitor, std::string title, double total, std::string unit, double done_before)
    : monitor_(std::move(monitor)),
      title_(std::move(title)),
      total_(total),
      unit_(std::move(unit)),
      done_before_(done_before) {}

void Progress::update(double done, std::string_view detail) {
    if (!due()) return;
    const double seconds = clock_.seconds();
    next_report_ = seconds + seconds_between_reports;
    const ProgressReport report{title_, done, total_, unit_, (done - done_before_) / seconds, detail};
    monitor_.show_progress(&report);
}

}  // namespace nihilo
