// The options that say how games are played, which `match` and `tune` share.
#pragma once

#include "arena/match.h"
#include "cli/command.h"

namespace nihilo {

inline constexpr Adjudication match_adjudication{.win_plies = 6, .draw_plies = 12};

Option nodes_per_millisecond_option();
/// 0 without `--nodes-per-ms`.
std::int64_t nodes_per_millisecond(const Arguments& arguments);
MoveBudget match_budget(const Arguments& arguments);
/// All but the book and the monitor.
MatchSettings match_settings(const Arguments& arguments);

/// The numbers in the tuning file that `option` names. Null without that option.
std::shared_ptr<const SearchParameters> given_tuning(const Arguments& arguments, const std::string& option);

}  // namespace nihilo
