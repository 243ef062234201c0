#include "selfplay/selfplay.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "data/games_file.h"
#include "players/named_player.h"
#include "players/outside_engine.h"
#include "system/console.h"
#include "system/errors.h"
#include "system/progress.h"

namespace nihilo {
namespace {

SelfplaySettings selfplay_settings(const Arguments& arguments) {
    arguments.require_one_of({"--nodes", "--depth"});
    SelfplaySettings settings;
    if (const auto nodes = arguments.count("--nodes", 1, 1'000'000'000))
        settings.budget = MoveBudget::soft(*nodes);
    if (const auto depth = arguments.count("--depth", 1, max_depth))
        settings.budget.depth = static_cast<int>(*depth);
    settings.openings.plies =
        static_cast<int>(arguments.count("--random-plies", 0, 200).value_or(settings.openings.plies));
    // A random network's scores mean nothing and another program's have their own scale, so neither ends a
    // game.
    const std::string net = arguments.text("--net");
    if (arguments.has("--no-adjudication") || net == "random" || describes_outside_engine(net))
        settings.adjudication = {};
    return settings;
}

Answer run_selfplay(const Arguments& arguments) {
    const Rules& rules = arguments.rules();
    const SelfplaySettings settings = selfplay_settings(arguments);
    const NamedPlayer player =
        find_player(arguments.text("--net"), rules, settings.budget, arguments.foreign());
    const GameRange games{Random(arguments.seed()), 0,
                          static_cast<std::uint64_t>(*arguments.count("--games", 1, 1'000'000'000'000))};
    const int threads = arguments.threads();

    catch_interrupts();
    GamesWriter writer(arguments.output(), rules, player.origin);
    const Stopwatch stopwatch;
    SelfplayTally tally;
    bool writing = false;
    try {
        Progress progress(console_monitor(), "self-play", static_cast<double>(games.count), "games");
        play_against_itself(rules, player.players, settings, games, threads,
                            [&](const GameRecord& record, const SelfplayTally& so_far) {
                                writing = true;
                                writer.add(record);
                                writing = false;
                                tally = so_far;
                                progress.update(static_cast<double>(tally.games));
                                return true;
                            });
    } catch (const Interrupted&) {
        if (tally.games == 0) throw;
        fmt::print(stderr, "Interrupted. The finished games are kept.\n");
    } catch (const std::runtime_error& error) {
        if (tally.games == 0 || writing) throw;
        // An outside engine's failure does not spoil the games before it.
        writer.finish();
        throw std::runtime_error(
            fmt::format("{}. The {} games before it are kept", error.what(), tally.games));
    }
    writer.finish();

    Answer answer;
    answer.set("games", tally.games);
    answer.set("positions", tally.positions);
    answer.set("nodes", tally.nodes);
    answer.set("seconds", stopwatch.seconds());
    answer.set("draws", tally.draws);
    answer.text =
        fmt::format("{} games ({} drawn) with {} positions in {:.1f} s, written to {}\n", tally.games,
                    tally.draws, tally.positions, stopwatch.seconds(), arguments.text("--out"));
    return answer;
}

}  // namespace

Command selfplay_command() {
    Option net = net_option();
    net.required = true;
    net.help += ", or an outside engine as in `match`: cmd=PROGRAM,...";
    return {"selfplay",
            "Let a network play itself, and save the games as training data",
            "nihilo selfplay chess --net classical --games 10k --nodes 300 --out first.games",
            {game_option(),
             net,
             {"--games", "N", "How many games to play", true},
             {"--nodes", "N", "Start no deeper search past this many nodes, and stop at eight times as many"},
             {"--depth", "N", "Search each move to this depth"},
             {"--out", "FILE", "The .games file to write", true},
             {"--random-plies", "N", "Open with this many random plies, or one more (default: 8)"},
             {"--no-adjudication", "", "End games by the rules alone"},
             foreign_option(),
             seed_option(),
             threads_option()},
            run_selfplay};
}

}  // namespace nihilo
