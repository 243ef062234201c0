// Data whose scores are replaced by those of another evaluation, as it is read.
#pragma once

#include <memory>

#include "data/game_record.h"
#include "search/evaluation.h"

namespace nihilo {

struct Rescoring {
    Evaluation evaluation;
    /// To search for each position. With 0 it gets the static evaluation.
    std::int64_t nodes = 0;
    int threads = 1;  ///< The scores do not depend on it.
    StopToken stop;
};

/// Moves and results stay as they are. `source` must outlive it.
std::unique_ptr<DataFile> rescored(const DataFile& source, Rescoring rescoring);

}  // namespace nihilo
