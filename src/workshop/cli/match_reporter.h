// A match as its user sees it: its standing while it runs, and the answer after.
#pragma once

#include "arena/saved_match.h"
#include "cli/answer.h"

namespace nihilo {

/// A few words for the progress bar.
std::string match_standing(const MatchSettings& settings, const MatchTally& tally);

Answer match_answer(const MatchSettings& settings, const SavedMatch& match);

}  // namespace nihilo
