// An analysis as its user sees it: the bad moves of each game, and a summary for each player.
#pragma once

#include "analysis/analysis.h"
#include "cli/answer.h"

namespace nihilo {

struct AnalysisDetail {
    bool all_moves = false;  ///< In the JSON. For a large file they take much memory.
    bool bad_moves = false;  ///< In the text.
};

Answer analysis_answer(std::span<const GameDocument> games, const Analysis& analysis, AnalysisDetail detail);

}  // namespace nihilo
