#include "cli/match_reporter.h"

#include <fmt/format.h>

#include "cli/sprt.h"

namespace nihilo {
namespace {

/// Very different times show that one side did not get, or did not use, its share.
void report_times(Answer& answer, const SavedMatch& match) {
    const MatchTally& tally = match.tally();
    const std::vector means{tally.thinking[0].milliseconds_per_move(),
                            tally.thinking[1].milliseconds_per_move()};
    answer.set("milliseconds_per_move", means);
    answer.text += fmt::format("Time      {:.2f} ms a move for A, and {:.2f} for B\n", means[0], means[1]);
    report_replays(answer, tally.replays);
}

void report_forfeits(Answer& answer, const SavedMatch& match) {
    const auto& counts = match.tally().forfeits;
    for (int kind = 0; kind < 3; ++kind)
        answer.set(forfeit_keys[kind], std::vector{counts[0][kind], counts[1][kind]});
    for (const int contestant : {0, 1})
        answer.text += forfeit_line(match.names()[contestant], counts[contestant]);
    report_first_forfeits(answer, match);
}

}  // namespace

void set_results(Answer& answer, const MatchTally& tally) {
    answer.set("wins", tally.wins);
    answer.set("draws", tally.draws);
    answer.set("losses", tally.losses);
    answer.set("pairs", std::vector(tally.pairs.begin(), tally.pairs.end()));
}

void report_openings(Answer& answer, const MatchSettings& settings, const MatchTally& tally) {
    const OpeningSettings& generated = settings.openings;
    std::string text = fmt::format("{} or {} random plies, with a lead of {} to {}", generated.plies,
                                   generated.plies + 1, generated.min_imbalance, generated.max_imbalance);
    if (generated.plies == 0) text = "the start";
    if (settings.book) {
        text = fmt::format("a book of {}", settings.book->size());
        if (pair_count(tally.pairs) > std::ssize(*settings.book))
            text += ", played more than once, so the error may be larger than shown";
    }
    answer.set_text("openings", text);
    answer.text += "Openings  " + text + '\n';
}

void report_replays(Answer& answer, std::int64_t replays) {
    answer.set("replays", replays);
    if (replays > 0) answer.text += fmt::format("Replays   {}, of pairs that a pause disturbed\n", replays);
}

void report_first_forfeits(Answer& answer, const SavedMatch& match) {
    answer.set("forfeits", match.forfeits());
    for (const std::string& forfeit : match.forfeits()) answer.text += "          " + forfeit + '\n';
}

std::string forfeit_line(const std::string& name, const std::array<std::int64_t, 3>& counts) {
    const auto [crashes, time_outs, illegal_moves] = counts;
    if (crashes + time_outs + illegal_moves == 0) return "";
    return fmt::format("Forfeits  {} lost {} by crash, {} by time-out, {} by illegal move\n", name, crashes,
                       time_outs, illegal_moves);
}

std::string match_standing(const MatchSettings& settings, const MatchTally& tally) {
    const EloEstimate estimate = estimate_elo(tally.pairs);
    std::string text = fmt::format("+{} ={} -{}, Elo {:+.0f} +/- {:.0f}", tally.wins, tally.draws,
                                   tally.losses, estimate.elo, estimate.error);
    if (settings.sprt) text += fmt::format(", LLR {:.2f}", log_likelihood_ratio(tally.pairs, *settings.sprt));
    return text;
}

Answer match_answer(const MatchSettings& settings, const SavedMatch& match) {
    const MatchTally& tally = match.tally();
    Answer answer;
    answer.set("players", match.names());
    answer.set_text("status", is_over(settings, tally) ? "finished" : "interrupted");
    set_results(answer, tally);
    answer.set("max_pairs", settings.max_pairs);
    answer.set("draw_rate", tally.draw_rate());
    answer.set("nodes", tally.nodes);
    answer.set("plies", tally.plies);
    answer.text = fmt::format("{} against {}\n", match.names()[0], match.names()[1]);
    report_openings(answer, settings, tally);
    answer.text +=
        fmt::format("Games     {} won, {} drawn, {} lost\nPairs     {} (pentanomial; {} of {}{})\n",
                    tally.wins, tally.draws, tally.losses, fmt::join(tally.pairs, ","),
                    pair_count(tally.pairs), settings.sprt ? "at most " : "", settings.max_pairs);
    report_elo(answer, tally.pairs, fmt::format(", with {:.0f}% draws", 100 * tally.draw_rate()));
    if (settings.sprt) report_sprt(answer, tally.pairs, *settings.sprt);
    report_times(answer, match);
    report_forfeits(answer, match);
    return answer;
}

}  // namespace nihilo
