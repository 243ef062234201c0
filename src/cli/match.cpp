#include "arena/match.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/sprt.h"
#include "core/text.h"
#include "players/engine_player.h"
#include "players/nets.h"
#include "system/errors.h"
#include "system/progress.h"
#include "system/units.h"

namespace nihilo {
namespace {

constexpr std::int64_t default_sprt_pairs = 20'000;
constexpr std::int64_t day_in_milliseconds = 86'400'000;
constexpr std::size_t max_forfeits_told = 20;

MoveBudget match_budget(const Arguments& arguments) {
    if (arguments.has("--byoyomi") && !arguments.has("--tc")) {
        arguments.require_one_of({"--nodes", "--depth", "--movetime", "--byoyomi"});
    } else {
        arguments.require_one_of({"--nodes", "--depth", "--movetime", "--tc"});
    }
    return {.depth = static_cast<int>(arguments.count("--depth", 1, max_depth).value_or(max_depth)),
            .hard_nodes = arguments.count("--nodes", 1, 1'000'000'000'000).value_or(unlimited),
            .milliseconds = arguments.count("--movetime", 1, day_in_milliseconds).value_or(unlimited)};
}

/// From `[MOVES/]TIME[+INCREMENT]`.
Clock parse_time_control(std::string_view text) {
    const auto milliseconds = [](std::string_view part) {
        const double amount = parse_duration(trim(part)) * 1000;
        if (amount > day_in_milliseconds) throw InputError(quote(part) + " is more than a day");
        return static_cast<std::int64_t>(std::llround(amount));
    };
    Clock clock;
    if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
        const std::int64_t moves = parse_integer(trim(text.substr(0, slash))).value_or(0);
        if (moves < 1 || moves > 1000) throw InputError("the moves before the slash must be 1 to 1000");
        clock.moves_to_go = static_cast<int>(moves);
        text.remove_prefix(slash + 1);
    }
    const std::size_t plus = text.find('+');
    clock.remaining = milliseconds(text.substr(0, plus));
    if (plus != std::string_view::npos) clock.increment = milliseconds(text.substr(plus + 1));
    return clock;
}

std::optional<Clock> match_clock(const Arguments& arguments) {
    if (!arguments.has("--tc") && !arguments.has("--byoyomi")) return std::nullopt;
    Clock clock;
    try {
        if (arguments.has("--tc")) clock = parse_time_control(arguments.text("--tc"));
    } catch (const InputError& error) {
        throw InputError(fmt::format("--tc: {}; write it like 8+0.08 or 40/60", error.what()));
    }
    clock.byoyomi = arguments.count("--byoyomi", 1, day_in_milliseconds).value_or(0);
    if (clock.byoyomi > 0 && clock.increment > 0)
        throw InputError("give an increment or --byoyomi, not both");
    if (clock.remaining + clock.byoyomi == 0) throw InputError("--tc: there is no time for the first move");
    return clock;
}

OpeningSettings generated_openings(const Arguments& arguments) {
    OpeningSettings openings = match_openings(arguments.rules());
    openings.plies = static_cast<int>(arguments.count("--random-plies", 0, 200).value_or(openings.plies));
    if (arguments.has("--imbalance")) {
        const std::vector<Arguments> range = comma_separated(arguments, "--imbalance", 2);
        const std::int64_t least = *range[0].count("--imbalance", 0, max_evaluation.value);
        openings.min_imbalance = static_cast<int>(least);
        openings.max_imbalance =
            static_cast<int>(*range[1].count("--imbalance", least, max_evaluation.value));
    }
    return openings;
}

void refuse_idle_options(const Arguments& arguments) {
    for (const Option& option : sprt_options()) {
        if (arguments.has(option.name) && !arguments.has("--sprt"))
            throw InputError(option.name + " has no effect without --sprt");
    }
    for (const std::string name : {"--random-plies", "--imbalance"}) {
        if (arguments.has(name) && arguments.has("--book"))
            throw InputError(name + " has no effect with --book");
    }
}

MatchSettings match_settings(const Arguments& arguments) {
    refuse_idle_options(arguments);
    MatchSettings settings;
    if (arguments.has("--sprt")) {
        const std::vector<Arguments> bounds = comma_separated(arguments, "--sprt", 2);
        settings.sprt = sprt_between(*bounds[0].number("--sprt", -max_sprt_elo, max_sprt_elo),
                                     *bounds[1].number("--sprt", -max_sprt_elo, max_sprt_elo), arguments);
        settings.max_pairs = default_sprt_pairs;
    }
    settings.max_pairs = arguments.count("--pairs", 1, 1'000'000'000).value_or(settings.max_pairs);
    settings.clock = match_clock(arguments);
    if (arguments.has("--adjudicate")) settings.adjudication = {.win_plies = 6, .draw_plies = 12};
    settings.max_plies =
        static_cast<int>(arguments.count("--max-plies", 1, 10'000).value_or(settings.max_plies));
    settings.openings = generated_openings(arguments);
    settings.opening_judge = Evaluation{.kind = Evaluation::Kind::classical};
    settings.random = Random(arguments.seed());
    settings.threads = arguments.threads();
    return settings;
}

Contestant contestant_named(const Arguments& arguments, const std::string& name) {
    const MoveBudget budget = match_budget(arguments);
    const Evaluation evaluation =
        find_evaluation(arguments.text(name), arguments.rules(), arguments.foreign());
    return {arguments.text(name), engine_players(arguments.rules(), evaluation, budget), budget};
}

/// A match as its user sees it: progress while it runs, and the answer after.
class MatchReporter {
public:
    MatchReporter(const MatchSettings& settings, std::array<std::string, 2> names)
        : settings_(settings), names_(std::move(names)) {}

    void record(const GamePair& pair, const MatchTally& tally, Progress& progress) {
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

    bool has_games() const { return tally_.games() > 0; }

    Answer answer() const {
        Answer answer;
        answer.set("players", std::vector(names_.begin(), names_.end()));
        answer.set("wins", tally_.wins);
        answer.set("draws", tally_.draws);
        answer.set("losses", tally_.losses);
        answer.set("pairs", std::vector(tally_.pairs.begin(), tally_.pairs.end()));
        answer.set("draw_rate", tally_.draw_rate());
        answer.set("nodes", tally_.nodes);
        answer.set("plies", tally_.plies);
        answer.set("seconds", stopwatch_.seconds());
        answer.text =
            fmt::format("{} against {}\nGames     {} won, {} drawn, {} lost\nPairs     {}\n", names_[0],
                        names_[1], tally_.wins, tally_.draws, tally_.losses, fmt::join(tally_.pairs, ","));
        report_elo(answer, tally_.pairs, fmt::format(", with {:.0f}% draws", 100 * tally_.draw_rate()));
        if (settings_.sprt) report_sprt(answer, tally_.pairs, *settings_.sprt);
        report_forfeits(answer);
        return answer;
    }

private:
    std::string standing() const {
        const EloEstimate estimate = estimate_elo(tally_.pairs);
        std::string text = fmt::format("+{} ={} -{}, Elo {:+.0f} +/- {:.0f}", tally_.wins, tally_.draws,
                                       tally_.losses, estimate.elo, estimate.error);
        if (settings_.sprt)
            text += fmt::format(", LLR {:.2f}", log_likelihood_ratio(tally_.pairs, *settings_.sprt));
        return text;
    }

    void report_forfeits(Answer& answer) const {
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
        for (const std::string& forfeit : forfeits_) answer.text += "          " + forfeit + "\n";
    }

    const MatchSettings& settings_;
    std::array<std::string, 2> names_;
    MatchTally tally_;
    std::vector<std::string> forfeits_;
    Stopwatch stopwatch_;
};

Answer run_match(const Arguments& arguments) {
    const Rules& rules = arguments.rules();
    const MatchSettings settings = match_settings(arguments);
    const Contestant a = contestant_named(arguments, "A");
    const Contestant b = contestant_named(arguments, "B");

    catch_interrupts();
    MatchReporter reporter(settings, {a.name, b.name});
    try {
        Progress progress("match", static_cast<double>(settings.max_pairs), "pairs");
        play_match(rules, a, b, settings, [&](const GamePair& pair, const MatchTally& tally) {
            reporter.record(pair, tally, progress);
            return true;
        });
    } catch (const Interrupted&) {
        if (!reporter.has_games()) throw;
        fmt::print(stderr, "Interrupted. The result is that of the finished pairs.\n");
    }
    return reporter.answer();
}

}  // namespace

Command match_command() {
    Command command{
        "match",
        "Play two networks or outside engines against each other, and measure the difference",
        "nihilo match chess run/best.nnue classical --pairs 100 --movetime 20 --out games.pgn",
        {game_option(),
         {"A", "", "A NET, or cmd=PROGRAM[,arg=A][,dir=D][,proto=P][,option.NAME=VALUE][,name=N]"},
         {"B", "", "Its opponent, in the same form"},
         {"--pairs", "N",
          "How many openings to play from both sides (default: 100, or at most 20k with --sprt)"},
         {"--nodes", "N", "Stop each search at this many nodes"},
         {"--depth", "N", "Search each move to this depth"},
         {"--movetime", "MS", "Search each move for this many milliseconds"},
         {"--tc", "[MOVES/]TIME[+INC]", "Play on a clock, in seconds, such as 8+0.08 or 40/60"},
         {"--byoyomi", "MS", "Free time for each move once the time of --tc, if any, is gone"},
         {"--random-plies", "N", "Generate openings of this many random plies, or one more"},
         {"--imbalance", "MIN,MAX",
          "Keep generated openings with a lead in this range; a pawn or man is 100"},
         {"--adjudicate", "", "End a game once both players' scores agree on its result"},
         {"--max-plies", "N", "Call a game drawn after this many plies (default: 1000)"},
         foreign_option(),
         seed_option(),
         {"--threads", "N", "How many games to play at once (default: one for every core)"},
         {"--sprt", "ELO0,ELO1", "Stop once a sequential test decides between these two gains"}},
        run_match};
    std::ranges::copy(sprt_options(), std::back_inserter(command.options));
    return command;
}

}  // namespace nihilo
