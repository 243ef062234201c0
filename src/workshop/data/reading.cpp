#include "data/reading.h"

#include <fmt/format.h>

#include "system/errors.h"
#include "system/units.h"

namespace nihilo {
namespace {

struct SkipWords {
    std::string_view key;
    std::string_view phrase;  ///< It follows "3 games".
};

constexpr std::array<SkipWords, skip_count> skip_words{{
    {"malformed", "that could not be parsed"},
    {"cut_short", "cut short by the end of the file"},
    {"bad_position", "with a position that cannot be read"},
    {"illegal_move", "with an illegal or ambiguous move"},
    {"null_move", "with a null or missing move"},
    {"other_game", "of another variant"},
    {"too_long", "with too many moves"},
    {"contradicted_result", "with a contradicted result"},
    {"finished_opening", "in which the game is already over"},
    {"off_the_board", "decided off the board, as by time or a forfeit"},
    {"no_result", "without a result"},
    {"no_moves", "without moves"},
    {"rating", "with a player outside the ratings asked for"},
    {"no_rating", "with a player who has no rating"},
}};

std::string first_of(const Occurrences& occurrences) {
    return fmt::format("({}{})", fmt::join(occurrences.first, "; "),
                       occurrences.count > occurrences.first.size() ? "; and more" : "");
}

/// Such as "2 games without a result (line 1; line 9)".
std::vector<std::string> skips_by_cause(const ReadingReport& report) {
    std::vector<std::string> causes;
    for (std::size_t cause = 0; cause < skip_count; ++cause) {
        const Occurrences& skips = report.skips[cause];
        if (skips.count == 0) continue;
        causes.push_back(fmt::format("{} {} {}", counted(skips.count, report.unit), skip_words[cause].phrase,
                                     first_of(skips)));
    }
    return causes;
}

}  // namespace

std::string_view to_string(Skip cause) {
    return skip_words[static_cast<std::size_t>(cause)].key;
}

void Occurrences::add(std::string_view place, std::string_view detail) {
    if (++count <= most_named)
        first.push_back(fmt::format("{}{}{}", place, detail.empty() ? "" : ": ", detail));
}

void Occurrences::add(const Occurrences& other, std::string_view name) {
    count += other.count;
    for (const std::string& named : other.first) {
        if (first.size() < most_named) first.push_back(fmt::format("{}, {}", name, named));
    }
}

void ReadingReport::add(const ReadingReport& other, std::string_view name) {
    if (other.skipped() > 0) unit = skipped() == 0 || unit == other.unit ? other.unit : "record";
    kept += other.kept;
    for (std::size_t cause = 0; cause < skip_count; ++cause) skips[cause].add(other.skips[cause], name);
    mended.add(other.mended, name);
    unread_comments.add(other.unread_comments, name);
    for (std::size_t view = 0; view < games_in_unusual_view.size(); ++view)
        games_in_unusual_view[view] += other.games_in_unusual_view[view];
    scores_of_unknown_view += other.scores_of_unknown_view;
}

std::uint64_t ReadingReport::skipped() const {
    std::uint64_t total = 0;
    for (const Occurrences& cause : skips) total += cause.count;
    return total;
}

std::vector<std::string> ReadingReport::notes() const {
    std::vector<std::string> notes;
    if (passed_over.count > 0) {
        notes.push_back(fmt::format("Passed over {} of other kinds {}.", counted(passed_over.count, "file"),
                                    first_of(passed_over)));
    }
    for (const std::string& cause : skips_by_cause(*this)) notes.push_back("Left out " + cause + ".");
    if (mended.count > 0)
        notes.push_back(fmt::format("Mended {} {}.", counted(mended.count, "position"), first_of(mended)));
    if (unread_comments.count > 0) {
        notes.push_back(fmt::format("Found no score in {} not understood {}.",
                                    counted(unread_comments.count, "comment") +
                                        (unread_comments.count == 1 ? " that was" : " that were"),
                                    first_of(unread_comments)));
    }
    constexpr std::array views{"the mover's", "White's (the first side's)"};
    for (std::size_t view = 0; view < views.size(); ++view) {
        if (games_in_unusual_view[view] == 0) continue;
        notes.push_back(fmt::format(
            "Read the scores of {} from {} view, as their signs show; --score-view overrides that.",
            counted(games_in_unusual_view[view], "game"), views[view]));
    }
    if (scores_of_unknown_view > 0) {
        notes.push_back(fmt::format("Left out {} whose view the signs do not show; --score-view settles it.",
                                    counted(scores_of_unknown_view, "score")));
    }
    return notes;
}

ReadingLog::ReadingLog(std::string source, std::string_view unit, const ReadingOptions& options)
    : report{.unit = unit},
      source_(std::move(source)),
      strict_(options.strict),
      may_be_empty_(options.may_be_empty || options.in_folder),
      in_folder_(options.in_folder) {}

void ReadingLog::skip(Skip cause, std::string_view place, std::string_view detail) {
    if (strict_ && is_bad(cause)) throw InputError(fmt::format("{}: {}: {}", source_, place, detail));
    report.skips[static_cast<std::size_t>(cause)].add(place, detail);
    if (!is_bad(cause) || (cause == Skip::other_game && other_games_are_expected)) return;
    // A large file in the wrong format should not have to be read to its end.
    constexpr std::uint64_t enough_to_tell = 10'000;
    ++bad_;
    if (bad_ >= enough_to_tell && bad_ > 10 * report.kept && 2 * bad_ > report.skipped())
        refuse(fmt::format("most of its first {}s are bad", report.unit));
}

void ReadingLog::finish() const {
    const std::uint64_t total = report.kept + report.skipped();
    constexpr std::uint64_t few = 10;
    if (in_folder_ && total < few) return;
    if (total == 0) throw InputError(fmt::format("{}: the file holds no {}s", source_, report.unit));
    const bool only_described = may_be_empty_ && 2 * (bad_ + report[Skip::other_game].count) <= total;
    if (report.kept == 0 && !only_described)
        refuse(fmt::format("it holds no {} that can be used", report.unit));
    if (2 * bad_ > total) refuse(fmt::format("{} of its {} are bad", bad_, counted(total, report.unit)));
}

void ReadingLog::refuse(std::string_view why) const {
    const bool misread =
        report[Skip::malformed].count + report[Skip::bad_position].count + report[Skip::illegal_move].count >
        0;
    throw InputError(fmt::format("{}: {}: {}{}", source_, why, fmt::join(skips_by_cause(report), ", and "),
                                 misread && !advice.empty() ? fmt::format(". {}", advice) : ""));
}

}  // namespace nihilo
