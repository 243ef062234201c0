// The words in which a run tells of its progress. They are for someone who has not read the manual, so they
// say "the best network" for the champion and "match" for a gate.
#pragma once

#include <string>

#include "bootstrap/snapshot.h"

namespace nihilo {

std::string opening_lines(const RunSnapshot& run, const Architecture& learner, int threads);

/// Of the log's last gate.
std::string generation_lines(const RunLog& log);

std::string yardstick_line(const YardstickEntry& match);

/// Of the step that the log's last gate has taken, and what it means for the learner.
std::string step_line(const RunSnapshot& run, const Architecture& learner);

/// For a resumed run that has `used` so much of its `budget` that it can learn no more.
std::string out_of_time_line(double used, double budget, double needed);

/// Breaks lines between words, so that they fit 80 columns. The rest of an indented line is indented twice as
/// far.
std::string wrapped(std::string_view text);

}  // namespace nihilo
