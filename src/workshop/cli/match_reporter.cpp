#include "cli/match_reporter.h"

#include <fmt/format.h>

#include "cli/sprt.h"

namespace nihilo {

void MatchReporter::add(const GamePair& pair, const MatchTally& tally, Progress& progress) {
    constexpr std::size_t max_forfeits_told = 10;
    tally_ = tally;
    for (int number = 0; number < 2; ++number) {
        const PlayedGame& game = pair[number];
        if (!game.forfeit || forfeits_.size() == max_forfeits_told) continue;
        const int loser = game.outcome == win_for(side_of(0, number)) ? 1 : 0;
        forfeits_.push_back(
            fmt::format("game {}, {}: {}", tally.games() - 1 + number, names_[loser], game.reason));
        progress.say("Forfeit in " + forfeits_.back());
    }
    if (progress.due()) progress.update(static_cast<double>(pair_count(tally.pairs)), standing());
}

std::string MatchReporter::standing() const {
    const EloEstimate estimate = estimate_elo(tally_.pairs);
    std::string text = fmt::format("+{} ={} -{}, Elo {:+.0f} +/- {:.0f}", tally_.wins, tally_.draws,
                                   tally_.losses, estimate.elo, estimate.error);
    if (settings_.sprt)
        text += fmt::format(", LLR {:.2f}", log_likelihood_ratio(tally_.pairs, *settings_.sprt));
    return text;
}

Answer MatchReporter::answer(bool complete) const {
    Answer answer;
    answer.set("players", std::vector(names_.begin(), names_.end()));
    answer.set_text("status", complete ? "finished" : "interrupted");
    answer.set("wins", tally_.wins);
    answer.set("draws", tally_.draws);
    answer.set("losses", tally_.losses);
    answer.set("pairs", std::vector(tally_.pairs.begin(), tally_.pairs.end()));
    answer.set("max_pairs", settings_.max_pairs);
    answer.set("draw_rate", tally_.draw_rate());
    answer.set("nodes", tally_.nodes);
    answer.set("plies", tally_.plies);
    answer.set("seconds", stopwatch_.seconds());
    answer.text = fmt::format("{} against {}\n", names_[0], names_[1]);
    report_openings(answer);
    answer.text +=
        fmt::format("Games     {} won, {} drawn, {} lost\nPairs     {} ({} of {}{})\n", tally_.wins,
                    tally_.draws, tally_.losses, fmt::join(tally_.pairs, ","), pair_count(tally_.pairs),
                    settings_.sprt ? "at most " : "", settings_.max_pairs);
    report_elo(answer, tally_.pairs, fmt::format(", with {:.0f}% draws", 100 * tally_.draw_rate()));
    if (settings_.sprt) report_sprt(answer, tally_.pairs, *settings_.sprt);
    report_forfeits(answer);
    return answer;
}

void MatchReporter::report_openings(Answer& answer) const {
    const OpeningSettings& generated = settings_.openings;
    std::string text = fmt::format("{} or {} random plies, with a lead of {} to {}", generated.plies,
                                   generated.plies + 1, generated.min_imbalance, generated.max_imbalance);
    if (generated.plies == 0) text = "the start";
    if (!settings_.book.empty()) text = fmt::format("a book of {}", settings_.book.size());
    if (!settings_.book.empty() && pair_count(tally_.pairs) > std::ssize(settings_.book))
        text += ", played more than once, so the error may be larger than shown";
    answer.set_text("openings", text);
    answer.text += "Openings  " + text + '\n';
}

void MatchReporter::report_forfeits(Answer& answer) const {
    const std::array<std::string, 3> keys{"crashes", "time_outs", "illegal_moves"};
    for (int kind = 0; kind < 3; ++kind) {
        answer.set(keys[kind], std::vector{tally_.forfeits[0][kind], tally_.forfeits[1][kind]});
    }
    answer.set("forfeits", forfeits_);
    for (int contestant = 0; contestant < 2; ++contestant) {
        const auto [crashes, time_outs, illegal_moves] = tally_.forfeits[contestant];
        if (crashes + time_outs + illegal_moves == 0) continue;
        answer.text += fmt::format("Forfeits  {} lost {} by crash, {} by time-out, {} by illegal move\n",
                                   names_[contestant], crashes, time_outs, illegal_moves);
    }
    for (const std::string& forfeit : forfeits_) answer.text += "          " + forfeit + '\n';
}

}  // namespace nihilo
