#include "cli/reading.h"

#include "core/text.h"
#include "data/spool.h"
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

Option min_rating_option() {
    return {"--min-rating", "N", "Keep only games in which both players are rated N or more"};
}

Option max_rating_option() {
    return {"--max-rating", "N", "Keep only games in which both players are rated N or less"};
}

ReadingOptions reading_options(const Arguments& arguments) {
    const auto rating = [&](const std::string& name) -> std::optional<int> {
        const std::optional<std::int64_t> value = arguments.count(name, 0, 100'000);
        return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
    };
    const RatingRange ratings{rating("--min-rating"), rating("--max-rating")};
    if (ratings.least && !ratings.holds(*ratings.least))
        throw InputError("--min-rating is above --max-rating");
    const Path output = output_target(arguments.text("OUT", arguments.text("--out")));
    ReadingOptions options{.strict = arguments.has("--strict"),
                           .monitor = arguments.monitor(),
                           .ratings = ratings,
                           .spool = std::make_shared<Spool>(output)};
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
    set_unless_zero("passed_over_files", report.passed_over.count);
    set_unless_zero("mended_positions", report.mended.count);
    set_unless_zero("unread_comments", report.unread_comments.count);
    set_unless_zero("mover_view_games", report.games_in_unusual_view[static_cast<int>(ScoreView::mover)]);
    set_unless_zero("white_view_games",
                    report.games_in_unusual_view[static_cast<int>(ScoreView::first_side)]);
    set_unless_zero("unknown_view_scores", report.scores_of_unknown_view);
}

}  // namespace nihilo
