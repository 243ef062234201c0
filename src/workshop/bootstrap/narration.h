// The lines in which a run tells of its progress.
#pragma once

#include <string>

#include "bootstrap/snapshot.h"

namespace nihilo {

std::string opening_line(const RunSnapshot& run, const Architecture& learner, int threads);

/// Of the log's last gate.
std::string generation_line(const RunLog& log);

/// Of the step that the log's last gate has taken, and what it means for the learner.
std::string step_line(const RunSnapshot& run, const Architecture& learner);

}  // namespace nihilo
