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
#include "cli/tournament_reporter.h"
#include "data/game_writer.h"
#include "players/named_player.h"
#include "system/errors.h"
#include "system/progress.h"

namespace nihilo {
namespace {

constexpr std::size_t max_contestants = 100;

/// The players as the command line gives them.
std::vector<std::string> entrants(const Arguments& arguments) {
    std::vector<std::string> texts = arguments.list("C");
    texts.insert(texts.begin(), {arguments.text("A"), arguments.text("B")});
    if (texts.size() > max_contestants)
        throw InputError(fmt::format("a tournament has at most {} players", max_contestants));
    return texts;
}

bool is_tournament(const Arguments& arguments) {
    return arguments.has("C") || arguments.has("--gauntlet");
}

std::optional<Anchor> given_anchor(const Arguments& arguments) {
    if (!arguments.has("--anchor")) return std::nullopt;
    if (!is_tournament(arguments)) throw InputError("--anchor has no effect with only two players");
    const std::vector<Arguments> parts = comma_separated(arguments, "--anchor", 2);
    const std::int64_t place = *parts[0].count("--anchor", 1, std::ssize(entrants(arguments)));
    return Anchor{static_cast<int>(place) - 1, *parts[1].number("--anchor", -100'000, 100'000)};
}

Contestant contestant_named(const Arguments& arguments, const std::string& text,
                            const std::string& tuning_option, StopToken stop) {
    MoveBudget budget = match_budget(arguments);
    budget.parameters = given_tuning(arguments, tuning_option);
    NamedPlayer player = find_player(text, arguments.rules(), budget, arguments.foreign(), stop);
    if (arguments.has("--byoyomi") && player.protocol.value_or(Protocol::usi) != Protocol::usi)
        throw InputError("--byoyomi: only USI has it, and " + player.name + " is driven by another protocol");
    if (budget.nodes_per_millisecond > 0 && player.protocol)
        throw InputError("--nodes-per-ms: " + player.name + " is an outside engine, and keeps real time");
    if (budget.parameters) {
        if (player.protocol) throw InputError(tuning_option + ": " + player.name + " is an outside engine");
        player.name += " with " + arguments.text(tuning_option);
    }
    return {std::move(player.name), std::move(player.players), budget};
}

/// Where names are the same, a match adds each player's letter, and a tournament its place in the command.
std::vector<std::string> distinct_names(const std::vector<Contestant>& contestants) {
    std::vector<std::string> names;
    for (const Contestant& contestant : contestants) {
        const std::size_t place = names.size();
        std::string& name = names.emplace_back(contestant.name);
        if (std::ranges::count(contestants, name, &Contestant::name) == 1) continue;
        name += contestants.size() == 2 ? fmt::format(" ({})", "AB"[place]) : fmt::format(" ({})", place + 1);
    }
    return names;
}

std::shared_ptr<Journal> match_journal(const Arguments& arguments, const MatchSettings& settings,
                                       const std::vector<std::string>& names) {
    Terms terms = terms_of("match", arguments);
    std::erase_if(terms, [](const Term& term) { return term.name == "--anchor"; });  // It changes no game.
    terms.push_back({"--seed", std::to_string(arguments.seed())});
    // An outside engine's name often gives its version.
    for (const std::string& name : names) terms.push_back({"the pair of names", name});
    for (const std::string name : {"A", "B", "C", "--tuning", "--tuning-b"})
        add_player_terms(terms, arguments, name);
    if (settings.book)
        terms.push_back({"the book's digest", fmt::format("{:016x}", settings.book->digest())});
    if (!arguments.has("--out")) return std::make_shared<Journal>(terms, settings.monitor);
    return std::make_shared<Journal>(arguments.output(), terms, arguments.existing(), settings.monitor);
}

void play_and_save_pairs(const Rules& rules, const std::vector<Contestant>& contestants,
                         MatchSettings settings, SavedMatch& saved) {
    settings.so_far = saved.tally();
    settings.openings_so_far = saved.openings();
    const bool single = contestants.size() == 2;
    Progress progress(settings.monitor, single ? "match" : "tournament",
                      static_cast<double>(settings.max_pairs * std::ssize(saved.pairings())), "pairs",
                      static_cast<double>(saved.pairs()));
    const auto save = [&](const GamePair& pair, const MatchTally& tally) {
        std::size_t told = saved.forfeits().size();
        saved.add(pair, tally);
        for (; told < saved.forfeits().size(); ++told) progress.say("Forfeit in " + saved.forfeits()[told]);
        if (progress.due()) {
            progress.update(
                static_cast<double>(saved.pairs()),
                single ? match_standing(settings, tally) : fmt::format("round {}", pair_count(tally.pairs)));
        }
        return true;
    };
    if (single) {
        play_match(rules, contestants[0], contestants[1], settings, save);
    } else {
        play_tournament(rules, contestants, saved.pairings(), settings, saved.tallies(), save);
    }
}

Answer run_match(const Arguments& arguments) {
    const Rules& rules = arguments.rules();
    require(check_record_name(arguments.output(), rules), "--out");
    if (is_tournament(arguments) && arguments.has("--sprt"))
        throw InputError("--sprt tests one player against one other, so it cannot be used in a tournament");
    const std::optional<Anchor> anchor = given_anchor(arguments);
    MatchSettings settings = match_settings(arguments);
    const Monitor& monitor = settings.monitor = arguments.monitor();
    const std::int64_t book_plies =
        arguments.count("--book-plies", 0, max_game_plies).value_or(max_game_plies);
    const Book book = given_book(arguments, rules, static_cast<int>(book_plies));
    if (!book.empty()) settings.book = &book;
    std::vector<Contestant> contestants;
    for (const std::string& text : entrants(arguments)) {
        const char* tuning = contestants.empty() ? "--tuning" : contestants.size() == 1 ? "--tuning-b" : "";
        contestants.push_back(contestant_named(arguments, text, tuning, monitor.stop));
    }
    const std::vector<std::string> names = distinct_names(contestants);
    const bool is_gauntlet = arguments.has("--gauntlet");

    const std::shared_ptr<Journal> journal = match_journal(arguments, settings, names);
    SavedMatch saved(*journal, names, (is_gauntlet ? gauntlet : round_robin)(static_cast<int>(names.size())),
                     arguments.has("--out"));
    const auto result = [&] {
        if (!is_tournament(arguments)) return match_answer(settings, saved);
        return tournament_answer(is_gauntlet ? "gauntlet" : "round robin", settings, saved, anchor);
    };
    if (journal->size() > 0) {
        monitor.say(fmt::format("Resuming after {} pairs. To start afresh, delete {}.", journal->size(),
                                journal->path().string()));
    }
    try {
        play_and_save_pairs(rules, contestants, settings, saved);
    } catch (const Interrupted&) {
        if (journal->size() == 0) throw;
        monitor.say(
            "Interrupted. The result is that of the finished pairs, and the same command carries on.");
    } catch (const std::runtime_error&) {  // Such as an engine that would not start again, or a full disk.
        if (journal->size() == 0) throw;
        monitor.say(result().text + "These pairs are kept, and the same command carries on.");
        saved.publish();
        throw;
    }
    saved.publish();

    Answer answer = result();
    answer.set("seconds", journal->seconds());
    answer.set("seed", arguments.seed());
    if (settings.book) set_reading_counts(answer, book.report);
    if (is_over(settings, saved.tallies().back())) answer.once_printed = [journal] { journal->remove(); };
    return answer;
}

}  // namespace

Command match_command() {
    Command command{
        "match",
        "Play two or more networks or outside engines against each other, and rate them",
        "nihilo match chess runs/chess/best.nnue classical --movetime 20 --out games.pgn",
        {game_option(),
         {"A", "", "A NET, or cmd=PROGRAM[,arg=A][,dir=D][,proto=P][,option.NAME=VALUE][,name=N]"},
         {"B", "", "Its opponent, in the same form"},
         {"[C...]", "", "More players, for a round robin with a rating list"},
         {"--gauntlet", "", "Let A play each of the others, who do not play each other"},
         {"--anchor", "N,ELO", "Give the Nth player this rating in the list (default: the average is 0)"},
         {"--pairs", "N",
          "How many openings each two players play from both sides (default: 100, or at most 20k with "
          "--sprt)"},
         {"--nodes", "N", "Stop each search at this many nodes"},
         {"--depth", "N", "Search each move to this depth"},
         {"--movetime", "MS", "Search each move for this many milliseconds"},
         {"--tc", "[MOVES/]TIME[+INC]", "Play on a clock, in seconds, such as 8+0.08 or 40/60"},
         nodes_per_millisecond_option(),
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
