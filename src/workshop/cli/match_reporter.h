// A match as its user sees it: its standing while it runs, and the answer after.
#pragma once

#include "arena/saved_match.h"
#include "cli/answer.h"

namespace nihilo {

/// A few words for the progress bar.
std::string match_standing(const MatchSettings& settings, const MatchTally& tally);

Answer match_answer(const MatchSettings& settings, const SavedMatch& match);

// The parts that a tournament's answer has too.

/// By Forfeit::Kind.
inline constexpr std::array forfeit_keys{"crashes", "time_outs", "illegal_moves"};

/// Sets the wins, draws, losses and pairs.
void set_results(Answer& answer, const MatchTally& tally);
void report_openings(Answer& answer, const MatchSettings& settings, const MatchTally& tally);
void report_replays(Answer& answer, std::int64_t replays);
void report_first_forfeits(Answer& answer, const SavedMatch& match);
/// Empty for a player without forfeits.
std::string forfeit_line(const std::string& name, const std::array<std::int64_t, 3>& counts);

}  // namespace nihilo
