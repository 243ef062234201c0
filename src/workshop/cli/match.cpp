#include "arena/match.h"

#include <fmt/core.h>

#include "arena/saved_match.h"
#include "cli/commands.h"
#include "cli/given_book.h"
#include "cli/match_options.h"
#include "cli/match_reporter.h"
#include "cli/reading.h"
#include "cli/sprt.h"
#include "cli/terms.h"
#include "core/text.h"
#include "players/named_player.h"
#include "system/console.h"
#include "system/errors.h"
#include "system/progress.h"

namespace nihilo {
namespace {

Contestant contestant_named(const Arguments& arguments, const std::string& name,
                            const std::string& tuning_option, StopToken stop) {
    MoveBudget budget = match_budget(arguments);
    budget.parameters = given_tuning(arguments, tuning_option);
    NamedPlayer player =
        find_player(arguments.text(name), arguments.rules(), budget, arguments.foreign(), stop);
    if (arguments.has("--byoyomi") && player.protocol.value_or(Protocol::usi) != Protocol::usi)
        throw InputError("--byoyomi: only USI has it, and " + player.name + " is driven by another protocol");
    if (budget.parameters) {
        if (player.protocol) throw InputError(tuning_option + ": " + player.name + " is an outside engine");
        player.name += " with " + arguments.text(tuning_option);
    }
    return {std::move(player.name), std::move(player.players), budget};
}

void check_record_name(const Path& path, const Rules& rules) {
    constexpr std::array<std::string_view, 3> by_format{".pgn", ".pdn", ".csa"};
    const std::string_view own = by_format[static_cast<int>(rules.info().record_format)];
    const std::string given = lower_case(path.extension().string());
    if (given == own || (std::ranges::count(by_format, given) == 0 && !given.starts_with(".ki"))) return;
    throw InputError(
        fmt::format("--out: matches of {} are saved as {}, not {}", rules.info().name, own, given));
}

std::shared_ptr<Journal> match_journal(const Arguments& arguments, const MatchSettings& settings,
                                       const std::array<std::string, 2>& names) {
    Terms terms = terms_of("match", arguments);
    terms.push_back({"--seed", std::to_string(arguments.seed())});
    // An outside engine's name often gives its version.
    for (const std::string& name : names) terms.push_back({"the pair of names", name});
    for (const std::string name : {"A", "B", "--tuning", "--tuning-b"})
        add_player_terms(terms, arguments, name);
    if (settings.book)
        terms.push_back({"the book's digest", fmt::format("{:016x}", settings.book->digest())});
    if (!arguments.has("--out")) return std::make_shared<Journal>(terms, settings.monitor);
    return std::make_shared<Journal>(arguments.output(), terms, arguments.existing(), settings.monitor);
}

void play_and_save_pairs(const Rules& rules, const Contestant& a, const Contestant& b, MatchSettings settings,
                         SavedMatch& saved) {
    settings.so_far = saved.tally();
    settings.openings_so_far = saved.openings();
    Progress progress(settings.monitor, "match", static_cast<double>(settings.max_pairs), "pairs",
                      static_cast<double>(pair_count(saved.tally().pairs)));
    play_match(rules, a, b, settings, [&](const GamePair& pair, const MatchTally& tally) {
        std::size_t told = saved.forfeits().size();
        saved.add(pair, tally);
        for (; told < saved.forfeits().size(); ++told) progress.say("Forfeit in " + saved.forfeits()[told]);
        if (progress.due())
            progress.update(static_cast<double>(pair_count(tally.pairs)), match_standing(settings, tally));
        return true;
    });
}

Answer run_match(const Arguments& arguments) {
    const Rules& rules = arguments.rules();
    check_record_name(arguments.output(), rules);
    MatchSettings settings = match_settings(arguments);
    const Monitor& monitor = settings.monitor = console_monitor();
    const std::int64_t book_plies =
        arguments.count("--book-plies", 0, max_game_plies).value_or(max_game_plies);
    const Book book = given_book(arguments, rules, static_cast<int>(book_plies));
    if (!book.empty()) settings.book = &book;
    const Contestant a = contestant_named(arguments, "A", "--tuning", monitor.stop);
    const Contestant b = contestant_named(arguments, "B", "--tuning-b", monitor.stop);
    std::array names{a.name, b.name};
    if (a.name == b.name) names = {a.name + " (A)", b.name + " (B)"};

    const std::shared_ptr<Journal> journal = match_journal(arguments, settings, names);
    SavedMatch saved(*journal, names, arguments.has("--out"));
    if (journal->size() > 0) {
        monitor.say(fmt::format("Resuming after {} pairs. To start afresh, delete {}.", journal->size(),
                                journal->path().string()));
    }
    try {
        play_and_save_pairs(rules, a, b, settings, saved);
    } catch (const Interrupted&) {
        if (journal->size() == 0) throw;
        monitor.say(
            "Interrupted. The result is that of the finished pairs, and the same command carries on.");
    } catch (const std::runtime_error&) {  // Such as an engine that would not start again, or a full disk.
        if (journal->size() == 0) throw;
        monitor.say(match_answer(settings, saved).text +
                    "These pairs are kept, and the same command carries on.");
        saved.publish();
        throw;
    }
    saved.publish();

    Answer answer = match_answer(settings, saved);
    answer.set("seconds", journal->seconds());
    answer.set("seed", arguments.seed());
    if (settings.book) set_reading_counts(answer, book.report);
    if (is_over(settings, saved.tally())) answer.once_printed = [journal] { journal->remove(); };
    return answer;
}

}  // namespace

Command match_command() {
    Command command{
        "match",
        "Play two networks or outside engines against each other, and measure the difference",
        "nihilo match chess runs/chess/best.nnue classical --movetime 20 --out games.pgn",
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
         {"--time-margin", "MS", "By how much a move may overstep the clock (default: 0)"},
         {"--out", "FILE", "Save the games as PGN, PDN or CSA, whichever the game uses"},
         {"--book", "FILE", "Take openings from here: a position on each line, PGN, PDN or CSA"},
         {"--book-plies", "N", "Use no more than this many plies of each of the book's games"},
         {"--random-plies", "N", "Generate openings of this many random plies, or one more"},
         {"--imbalance", "MIN,MAX",
          "Keep generated openings with a lead in this range; a pawn or man is 100"},
         {"--adjudicate", "", "End a game once both players' scores agree on its result"},
         {"--max-plies", "N", "Call a game drawn after this many plies (default: 1000)"},
         {"--tuning", "FILE", "Search numbers for A, as `nihilo tune` writes them (default: the game's own)"},
         {"--tuning-b", "FILE", "The same for B"},
         strict_option(),
         force_option(),
         foreign_option(),
         seed_option(),
         {"--threads", "N", "How many games to play at once (default: one for every core)"},
         {"--sprt", "ELO0,ELO1", "Stop once a sequential test (SPRT) decides between these two gains"}},
        run_match};
    std::ranges::copy(sprt_options(), std::back_inserter(command.options));
    return command;
}

}  // namespace nihilo
