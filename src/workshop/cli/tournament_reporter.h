// A tournament as its user sees it: the rating list, and each match's result.
#pragma once

#include "arena/rating_list.h"
#include "arena/saved_match.h"
#include "cli/answer.h"

namespace nihilo {

/// `kind` is such as "round robin".
Answer tournament_answer(std::string_view kind, const MatchSettings& settings, const SavedMatch& tournament,
                         std::optional<Anchor> anchor);

}  // namespace nihilo
