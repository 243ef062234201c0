#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/match_options.h"
#include "cli/terms.h"
#include "players/named_player.h"
#include "players/outside_engine.h"
#include "selfplay/saved_games.h"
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
    settings.budget.parameters = given_tuning(arguments, "--tuning");
    if (settings.budget.parameters && describes_outside_engine(net))
        throw InputError("--tuning: an outside engine has its own search");
    return settings;
}

Terms selfplay_terms(const Arguments& arguments) {
    Terms terms = terms_of("selfplay", arguments);
    for (const std::string name : {"--net", "--tuning"}) add_player_terms(terms, arguments, name);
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
    const Monitor monitor = console_monitor();
    settings.stop = monitor.stop;
    const NamedPlayer player =
        find_player(arguments.text("--net"), rules, settings.budget, arguments.foreign(), monitor.stop);

    const auto journal =
        std::make_shared<Journal>(out, selfplay_terms(arguments), arguments.existing(), monitor);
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
        publish_games(*journal, rules, player.origin, seed);
        throw;
    }
    const SelfplayTally tally = publish_games(*journal, rules, player.origin, seed);

    Answer answer = selfplay_answer(tally, tally.games == count, seed, journal->seconds(), out);
    if (tally.games == count) answer.once_printed = [journal] { journal->remove(); };
    return answer;
}

}  // namespace

Command selfplay_command() {
    Option net = net_option();
    net.required = true;
    net.help += ", or an outside engine as in `match`: cmd=PROGRAM,...";
    return {"selfplay",
            "Let a network play itself, and save the games as training data. The same command resumes",
            "nihilo selfplay chess --net classical --games 10k --nodes 300 --out first.games",
            {game_option(),
             net,
             {"--games", "N", "How many games to play", true},
             {"--nodes", "N", "Start no deeper search past this many nodes, and stop at eight times as many"},
             {"--depth", "N", "Search each move to this depth"},
             {"--out", "FILE", "The .games file to write", true},
             {"--random-plies", "N", "Open with this many random plies, or one more (default: 8)"},
             {"--no-adjudication", "", "End games by the rules alone"},
             tuning_option(),
             foreign_option(),
             {"--seed", "N", "Where all randomness starts from (default: a fresh one, which is printed)"},
             force_option(),
             threads_option()},
            run_selfplay};
}

}  // namespace nihilo
