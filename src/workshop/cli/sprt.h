// What `sprt` and `match` share: the test's options, and the statistics in their answers.
#pragma once

#include "arena/statistics.h"
#include "cli/command.h"

namespace nihilo {

std::vector<Option> sprt_options();

/// The test between two Elo values, with the model and error rates that the options give.
Sprt sprt_between(double elo0, double elo1, const Arguments& arguments);

/// The `count` numbers of an option such as `--sprt -5,0`, each as the value of that option alone.
std::vector<Arguments> comma_separated(const Arguments& arguments, const std::string& name,
                                       std::size_t count);

inline constexpr double max_sprt_elo = 1000;

/// Each adds keys and a line of text. `remark` ends the line.
void report_elo(Answer& answer, const PairCounts& pairs, std::string_view remark = "");
void report_sprt(Answer& answer, const PairCounts& pairs, const Sprt& sprt);

}  // namespace nihilo
