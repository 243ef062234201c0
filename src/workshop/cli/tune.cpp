#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/given_book.h"
#include "cli/match_options.h"
#include "cli/terms.h"
#include "core/text.h"
#include "players/engine_player.h"
#include "players/tuning.h"
#include "system/console.h"
#include "system/errors.h"
#include "system/progress.h"
#include "system/units.h"
#include "tune/live_parameters.h"
#include "tune/tuner.h"

namespace nihilo {
namespace {

constexpr std::int64_t default_tune_nodes = 10'000;
constexpr double default_tune_seconds = 600;
constexpr double seconds_between_publications = 60;

Terms tune_terms(const Arguments& arguments, const SearchParameters& start) {
    Terms terms = terms_of("tune", arguments);
    // No trial depends on the budget, so an unfinished tune may be given another.
    std::erase_if(terms, [](const Term& term) { return term.name == "--time" || term.name == "--pairs"; });
    for (const std::string name : {"--net", "--tuning", "--book"}) add_player_terms(terms, arguments, name);
    // The journal holds only who won, which means nothing to a release that has other numbers.
    const std::string numbers = tuning_text(arguments.rules(), start);
    terms.push_back({"the checksum of the starting numbers",
                     std::to_string(checksum(Bytes(numbers.begin(), numbers.end())))});
    const bool given = arguments.has("--seed");
    terms.push_back({"--seed", std::to_string(given ? arguments.seed() : fresh_seed()), !given});
    return terms;
}

std::vector<const ParameterInfo*> numbers_to_tune(const Arguments& arguments, const SearchParameters& start,
                                                  const MoveBudget& budget, StopToken stop) {
    std::vector<const ParameterInfo*> tuned;
    if (arguments.has("--only")) {
        const std::string names = arguments.text("--only");
        for (const std::string_view name : split(names, ',')) {
            const ParameterInfo* parameter = &parameter_named(trim(name));
            if (std::ranges::count(tuned, parameter) == 0) tuned.push_back(parameter);
        }
        return tuned;
    }
    tuned = live_parameters(arguments.rules(), arguments.evaluation(), start,
                            std::min<std::int64_t>(budget.hard_nodes, 30'000), arguments.has("--tc"), stop);
    if (tuned.empty()) throw InputError("--nodes: so short a search uses none of the numbers");
    return tuned;
}

/// Shows progress, and publishes now and then. False if it was interrupted.
bool play_trials(Tuner& tuner, const Journal& journal, std::optional<double> seconds,
                 const MatchSettings& match, const std::function<void()>& publish) {
    if (seconds && journal.size() > 0 && journal.seconds() >= *seconds) return true;
    const auto done = [&] { return seconds ? journal.seconds() : static_cast<double>(journal.size()); };
    Progress progress(match.monitor, "tuning", seconds.value_or(static_cast<double>(match.max_pairs)),
                      seconds ? "" : "pairs", done());
    Stopwatch since_published;
    try {
        tuner.run([&] {
            progress.update(done(), seconds ? fmt::format("{} pairs", journal.size()) : "");
            if (since_published.seconds() > seconds_between_publications) {
                publish();
                since_published = {};
            }
            return !seconds || journal.seconds() < *seconds;
        });
    } catch (const Interrupted&) {
        if (journal.size() == 0) throw;
        return false;
    }
    return true;
}

Answer tune_answer(const Spsa& spsa, const SearchParameters& start) {
    Answer answer;
    std::vector<std::string> names;
    std::vector<std::int64_t> values;
    for (const ParameterInfo* parameter : spsa.tuned()) {
        names.emplace_back(parameter->name);
        values.push_back(parameter->get(spsa.result()));
        if (std::abs(values.back() - parameter->get(start)) < parameter->step) continue;
        answer.text +=
            fmt::format("  {:34} {:>6} -> {}\n", parameter->name, parameter->get(start), values.back());
    }
    answer.text = fmt::format(
        "{} pairs of games tuned {} numbers. {}\n{}", spsa.trials(), names.size(),
        answer.text.empty() ? "None moved by a whole step." : "These moved by a step or more:", answer.text);
    answer.set("pairs", spsa.trials());
    answer.set("names", std::move(names));
    answer.set("values", std::move(values));
    return answer;
}

Answer run_tune(const Arguments& arguments) {
    const Rules& rules = arguments.rules();
    if (arguments.has("--tc") && arguments.has("--nodes")) arguments.require_one_of({"--nodes", "--tc"});
    MatchSettings match = match_settings(arguments);
    match.adjudication = match_adjudication;
    match.max_pairs = arguments.count("--pairs", 1, 1'000'000'000).value_or(1'000'000'000);
    std::optional<double> seconds = arguments.seconds("--time");
    if (!seconds && !arguments.has("--pairs")) seconds = default_tune_seconds;
    const Monitor& monitor = match.monitor = console_monitor();
    const Book book = given_book(arguments, rules);
    if (!book.empty()) match.book = &book;

    MoveBudget budget{.nodes_per_millisecond = nodes_per_millisecond(arguments)};
    if (!match.clock)
        budget.hard_nodes = arguments.count("--nodes", 1, 1'000'000'000).value_or(default_tune_nodes);
    const auto given = given_tuning(arguments, "--tuning");
    const SearchParameters start = given ? *given : rules.search_parameters();
    const Contestant player{"", engine_players(rules, arguments.evaluation(), budget), budget};

    const std::string out = arguments.output();
    const std::string plot = output_target(out).empty() ? "" : out + ".html";
    const auto journal =
        std::make_shared<Journal>(out, tune_terms(arguments, start), arguments.existing(), monitor);
    if (journal->size() == 0 && !plot.empty()) check_output(plot, arguments.existing());
    if (journal->size() > 0) monitor.say(fmt::format("Resuming after {} pairs.", journal->size()));
    const std::uint64_t seed = std::stoull(journal->term("--seed"));
    match.random = Random(seed).fork(0);
    const Spsa spsa(start, numbers_to_tune(arguments, start, budget, monitor.stop), Random(seed).fork(1));

    Tuner tuner(rules, player, match, spsa, *journal);
    const auto publish = [&] {
        std::string limit = match.clock ? "at " + arguments.text("--tc")
                                        : fmt::format("of {} nodes a move", budget.hard_nodes);
        if (budget.nodes_per_millisecond > 0)
            limit += fmt::format(" and {} nodes a millisecond", budget.nodes_per_millisecond);
        const std::string text =
            fmt::format("# From `nihilo tune`: {} pairs of games {}, with seed {}.\n{}", journal->size(),
                        limit, seed, tuning_text(rules, tuner.spsa().result()));
        journal->publish([&](const Path& path) { write_file(path, text); });
        if (!plot.empty()) write_file(plot, tuner.page());
    };
    const bool finished = play_trials(tuner, *journal, seconds, match, publish);
    publish();

    Answer answer = tune_answer(tuner.spsa(), start);
    answer.text +=
        fmt::format("The numbers are in {}{}.\n{}\n", out, plot.empty() ? "" : ", and their paths in " + plot,
                    finished ? "Test them with `nihilo match`, whose --tuning gives them to player A."
                             : "Interrupted. The same command carries on.");
    answer.set("seconds", journal->seconds());
    answer.set("seed", seed);
    answer.set_text("plot", plot);
    answer.set_text("status", finished ? "finished" : "interrupted");
    if (finished) answer.once_printed = [journal] { journal->remove(); };
    return answer;
}

}  // namespace

Command tune_command() {
    return {"tune",
            "Tune the search's numbers for a game by SPSA. The same command resumes",
            "nihilo tune chess --time 1h --nodes 10k --out chess.toml",
            {game_option(),
             {"--out", "FILE", "The tuning file to write. FILE.html gets a plot of each number's path", true},
             {"--time", "T", "How long to tune in all, such as 90m (default: 10m, unless --pairs is given)"},
             {"--pairs", "N", "Stop after this many pairs of games"},
             {"--nodes", "N", "Stop each search at this many nodes (default: 10k)"},
             {"--tc", "[MOVES/]TIME[+INC]", "Play on a clock instead, in seconds, and tune its use too"},
             nodes_per_millisecond_option(),
             net_option(),
             {"--tuning", "FILE", "Start from these numbers (default: the game's own)"},
             {"--only", "NAME,...", "Tune just these (default: all that change this game's search)"},
             {"--book", "FILE", "Take openings from here (default: generated ones)"},
             {"--seed", "N", "Where all randomness starts from (default: a fresh one)"},
             force_option(),
             threads_option()},
            run_tune};
}

}  // namespace nihilo
