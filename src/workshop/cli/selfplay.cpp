#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/given_book.h"
#include "cli/match_options.h"
#include "cli/reading.h"
#include "cli/terms.h"
#include "players/handover.h"
#include "players/named_player.h"
#include "players/outside_engine.h"
#include "selfplay/saved_games.h"
#include "system/errors.h"
#include "system/progress.h"
#include "system/units.h"

namespace nihilo {
namespace {

SelfplaySettings selfplay_settings(const Arguments& arguments) {
    arguments.require_one_of({"--nodes", "--depth"});
    SelfplaySettings settings;
    if (const auto nodes = arguments.count("--nodes", 1, 1'000'000'000))
        settings.budget = MoveBudget::soft(*nodes);
    if (const auto depth = arguments.count("--depth", 1, max_depth))
        settings.budget.depth = static_cast<int>(*depth);
    const int usual_plies = fitting_plies(arguments.rules(), settings.openings.plies);
    settings.openings.plies =
        static_cast<int>(arguments.count("--random-plies", 0, 200).value_or(usual_plies));
    if (arguments.has("--random-plies")) settings.book_plies = settings.openings.plies;
    for (const std::string name : {"--book-plies", "--strict"}) {
        if (arguments.has(name) && !arguments.has("--book"))
            throw InputError(name + " has no effect without --book");
    }
    // A random network's scores mean nothing and another program's have their own scale, so neither ends a
    // game.
    const std::string net = arguments.text("--net");
    if (arguments.has("--no-adjudication") || net == "random" || describes_outside_engine(net))
        settings.adjudication = {};
    settings.budget.parameters = given_tuning(arguments, "--tuning");
    if (settings.budget.parameters && (describes_outside_engine(net) || arguments.has("--player")))
        throw InputError("--tuning: an outside engine has its own search");
    return settings;
}

/// Holds the network for the engine of --player, until self-play is over.
class ExportFolder {
public:
    ExportFolder() = default;
    ExportFolder(const ExportFolder&) = delete;
    ExportFolder& operator=(const ExportFolder&) = delete;
    ~ExportFolder() {
        std::error_code still_in_use;
        std::filesystem::remove_all(path_, still_in_use);
    }

    const Path& path() const { return path_; }

private:
    Path path_ = std::filesystem::temp_directory_path() / fmt::format("nihilo-network-{}", fresh_seed());
};

/// The engine of --player, with the network of --net.
NamedPlayer handed_player(const Arguments& arguments, const Path& folder, StopToken stop) {
    const Rules& rules = arguments.rules();
    const OutsideEngine engine = parse_outside_engine(arguments.text("--player"), rules.info().protocol);
    const std::shared_ptr<const Network> network =
        describes_outside_engine(arguments.text("--net")) ? nullptr : arguments.evaluation().network;
    if (!network) throw InputError("--net: with --player it must be a network, which that engine is handed");
    const Handover handover = plan_handover(rules, engine, stop);
    try_handover(rules, engine, handover, network->architecture, folder, stop);
    return {handover.name, players_with(rules, engine, handover, *network, folder, stop)};
}

Terms selfplay_terms(const Arguments& arguments, const Book& book) {
    Terms terms = terms_of("selfplay", arguments);
    for (const std::string name : {"--net", "--player", "--tuning"}) add_player_terms(terms, arguments, name);
    if (!book.empty()) terms.push_back({"the book's digest", fmt::format("{:016x}", book.digest())});
    // With a fixed default, two commands meant to make more data would make the same games twice.
    const bool given = arguments.has("--seed");
    terms.push_back({"--seed", std::to_string(given ? arguments.seed() : fresh_seed()), !given});
    return terms;
}

Answer selfplay_answer(const SelfplayTally& tally, bool finished, std::uint64_t seed, double seconds,
                       const std::string& out) {
    Answer answer;
    answer.set("games", tally.games);
    answer.set("positions", tally.positions);
    answer.set("nodes", tally.nodes);
    answer.set("seconds", seconds);
    answer.set("draws", tally.draws);
    answer.set("seed", seed);
    answer.set_text("status", finished ? "finished" : "interrupted");
    answer.text =
        fmt::format("{} games ({} drawn) with {} positions in {:.1f} s, from seed {}, written to {}\n",
                    tally.games, tally.draws, tally.positions, seconds, seed, out);
    return answer;
}

Answer run_selfplay(const Arguments& arguments) {
    const Rules& rules = arguments.rules();
    SelfplaySettings settings = selfplay_settings(arguments);
    const auto count = static_cast<std::uint64_t>(*arguments.count("--games", 1, 1'000'000'000'000));
    const int threads = arguments.threads();
    const std::string out = arguments.output();
    const Monitor monitor = arguments.monitor();
    settings.stop = monitor.stop;
    const Book book = given_book(
        arguments, rules,
        static_cast<int>(arguments.count("--book-plies", 0, max_game_plies).value_or(max_game_plies)));
    if (!book.empty()) settings.book = &book;
    if (settings.book && count > book.size() && settings.openings.plies == 0) {
        monitor.say(
            fmt::format("The book has {}, and without random plies the later games will repeat the first.",
                        counted(book.size(), "opening")));
    }
    const ExportFolder exported;
    const NamedPlayer player =
        arguments.has("--player")
            ? handed_player(arguments, exported.path(), monitor.stop)
            : find_player(arguments.text("--net"), rules, settings.budget, arguments.foreign(), monitor.stop);
    const Origin origin = settings.book ? Origin::imported : player.origin;

    const auto journal =
        std::make_shared<Journal>(out, selfplay_terms(arguments, book), arguments.existing(), monitor);
    const std::uint64_t seed = std::stoull(journal->term("--seed"));
    if (journal->size() > 0) {
        monitor.say(fmt::format("Resuming after {} games, with seed {}.", journal->size(), seed));
    } else if (!arguments.has("--seed")) {
        monitor.say(fmt::format("The seed is {}.", seed));
    }
    try {
        Progress progress(monitor, "self-play", static_cast<double>(count), "games",
                          static_cast<double>(journal->size()));
        play_and_save(rules, player.players, settings, {Random(seed), 0, count}, threads, *journal,
                      [&](const SelfplayTally& so_far) {
                          progress.update(static_cast<double>(so_far.games));
                          return true;
                      });
    } catch (const Interrupted&) {
        if (journal->size() == 0) throw;
        monitor.say("Interrupted. The finished games are kept, and the same command carries on.");
    } catch (const std::runtime_error&) {  // Such as an outside engine's crash, or a full disk.
        if (journal->size() == 0) throw;
        monitor.say(
            fmt::format("The {} finished games are kept, and the same command carries on.", journal->size()));
        publish_games(*journal, rules, origin, seed);
        throw;
    }
    const SelfplayTally tally = publish_games(*journal, rules, origin, seed);

    Answer answer = selfplay_answer(tally, tally.games == count, seed, journal->seconds(), out);
    if (settings.book) set_reading_counts(answer, book.report);
    if (tally.games == count) answer.once_printed = [journal] { journal->remove(); };
    return answer;
}

}  // namespace

Command selfplay_command() {
    Option net = net_option();
    net.required = true;
    net.help += ", or an outside engine as in `match`: cmd=PROGRAM,...";
    return {
        "selfplay",
        "Let a network play itself, and save the games as training data. The same command resumes",
        "nihilo selfplay chess --net classical --games 10k --nodes 300 --out first.games",
        {game_option(),
         net,
         {"--games", "N", "How many games to play", true},
         {"--nodes", "N", "Start no deeper search past this many nodes, and stop at eight times as many"},
         {"--depth", "N", "Search each move to this depth"},
         {"--out", "FILE", "The .games file to write", true},
         {"--player", "ENGINE", "Your own engine plays, and is handed the network of --net: cmd=PROGRAM,..."},
         {"--book", "FILE", "Begin the games at these openings: a position on each line, PGN, PDN or CSA"},
         {"--book-plies", "N", "Use no more than this many plies of each of the book's games"},
         {"--random-plies", "N",
          "Open with this many random plies, or one more (default: up to 8, but 0 until a book runs out)"},
         strict_option(),
         {"--no-adjudication", "", "End games by the rules alone"},
         tuning_option(),
         foreign_option(),
         {"--seed", "N", "Where all randomness starts from (default: a fresh one, which is printed)"},
         force_option(),
         threads_option()},
        run_selfplay};
}

}  // namespace nihilo
