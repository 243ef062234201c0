// What the commands that read other programs' files share: their options, and the account that they give.
#pragma once

#include "cli/command.h"
#include "data/reading.h"

namespace nihilo {

Option strict_option();
Option score_view_option();
Option min_rating_option();
Option max_rating_option();

/// From those of the options above that the command has. Its spool lies beside `OUT` or `--out`.
ReadingOptions reading_options(const Arguments& arguments);

/// Sets `skipped_games`, `skipped_CAUSE` for each cause that arose, and the other counts that are not 0.
/// The text, and the sentences of `report.notes()`, are left to the caller.
void set_reading_counts(Answer& answer, const ReadingReport& report);

}  // namespace nihilo
