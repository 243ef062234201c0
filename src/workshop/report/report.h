// `report.html`: one offline page on how a run went and what its networks discovered.
#pragma once

#include "run/folder.h"

namespace nihilo {

/// It only reads the run's other files, so the run may be going on meanwhile.
void write_report(const RunFolder& folder, const RunLog& log);

}  // namespace nihilo
