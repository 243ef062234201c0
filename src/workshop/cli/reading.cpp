#include "cli/reading.h"

#include "core/text.h"
#include "system/console.h"
#include "system/errors.h"

namespace nihilo {

Option strict_option() {
    return {"--strict", "", "Refuse another program's file at its first bad game, instead of skipping that"};
}

Option score_view_option() {
    return {"--score-view", "VIEW",
            "Whom a positive score in a comment favours: mover, or first (also white), the side that moves "
            "first (default: as the signs show)"};
}

ReadingOptions reading_options(const Arguments& arguments) {
    ReadingOptions options{.strict = arguments.has("--strict"), .monitor = console_monitor()};
    if (!arguments.has("--score-view")) return options;
    const std::string view = lower_case(arguments.text("--score-view"));
    if (view != "mover" && view != "first" && view != "white")
        throw InputError("--score-view: " + quote(view) + " is not mover, first or white");
    options.score_view = view == "mover" ? ScoreView::mover : ScoreView::first_side;
    return options;
}

void set_reading_counts(Answer& answer, const ReadingReport& report) {
    const auto set_unless_zero = [&](std::string key, std::uint64_t count) {
        if (count > 0) answer.set(std::move(key), count);
    };
    answer.set("skipped_games", report.skipped());
    for (std::size_t cause = 0; cause < skip_count; ++cause)
        set_unless_zero("skipped_" + std::string(to_string(static_cast<Skip>(cause))),
                        report.skips[cause].count);
    set_unless_zero("mended_positions", report.mended.count);
    set_unless_zero("unread_comments", report.unread_comments.count);
    set_unless_zero("mover_view_games", report.games_in_unusual_view[static_cast<int>(ScoreView::mover)]);
    set_unless_zero("white_view_games",
                    report.games_in_unusual_view[static_cast<int>(ScoreView::first_side)]);
    set_unless_zero("unknown_view_scores", report.scores_of_unknown_view);
}

}  // namespace nihilo
