#include "bootstrap/bootstrap.h"

#include <fmt/core.h>

#include <algorithm>

#include "bootstrap/narration.h"
#include "cli/commands.h"
#include "cli/triviality_answer.h"
#include "data/game_list.h"
#include "run/folder.h"
#include "system/errors.h"
#include "system/machine.h"
#include "system/shell.h"
#include "system/units.h"

namespace nihilo {
namespace {

/// The folder of --out, or else the game's own.
Path folder_for(const Arguments& arguments, std::string_view game) {
    return arguments.has("--out") ? Path(arguments.text("--out")) : default_run_folder(game);
}

/// A run's own rules count, unless a rules file has a section of that name. So a run resumes without its
/// file, even if a built-in game has the same name.
const Rules& game_to_learn(const Arguments& arguments) {
    const std::string name = arguments.text("GAME");
    const RunFolder folder(folder_for(arguments, name));
    if (!folder.has_run()) return arguments.rules();
    const RunLog log = folder.read_log();
    const auto is_its_section = [&](const ListedGame& game) {
        return game.name == name && !game.file.empty();
    };
    if (log.start.game != name || log.start.rules.empty() ||
        std::ranges::any_of(listed_games(), is_its_section))
        return arguments.rules();
    return folder.game_of(log);
}

std::string strength_words(const RunStrength& strength) {
    if (strength.matches.empty()) return "";
    std::string text = "\n" + strength_heading(strength) + "\n";
    for (const YardstickEntry& match : strength.matches) text += yardstick_line(match) + "\n";
    return text + (strength.rating ? rating_text(*strength.rating) + "\n" : "");
}

/// Commands and paths are never broken, so that they can be pasted. A long one gets a line of its own.
std::string labelled(std::string_view label, const std::string& command) {
    return fmt::format("{}{}{}\n", label, label.size() + command.size() < 80 ? " " : "\n", command);
}

std::string closing_words(const BootstrapSummary& summary, const GameInfo& game) {
    std::string text =
        fmt::format("\n{} after {} and {}. ", summary.interrupted ? "Stopped" : "Done",
                    duration_text(summary.seconds), counted(summary.generations, "generation"));
    text += summary.interrupted ? "The same command resumes.\n"
                                : "To go on, run it again with a longer --time or more --generations.\n";
    if (summary.promoted == 0) {
        text += "No network has beaten the start yet, so ";
        text += summary.best.empty() ? "there is no best.nnue.\n" : "best.nnue is still the start.\n";
    }
    text += strength_words(summary.strength);
    if (summary.triviality) text += "\n" + summary.triviality->text + "\n";
    text = wrapped(text) + "\n";
    if (summary.promoted > 0) {
        const Path nearby = std::filesystem::proximate(own_program());
        const std::string program =
            shell_word(nearby.string().starts_with("..") ? own_program() : "." / nearby);
        // A network carries its rules, while without the rules file their name may stand for another game.
        const std::string with_best =
            fmt::format("{}--net {}", game.definition.empty() ? shell_word(game.name) + " " : "",
                        shell_word(summary.best));
        text += labelled("Play it:", program + " play " + with_best);
        text += labelled("In a GUI:", program + " engine " + with_best);
        if (!summary.exported_best.empty())
            text += labelled("For your engine:", summary.exported_best.string());
    }
    return text + labelled("Report:", summary.report.string());
}

void set_strength(Answer& answer, const RunStrength& strength) {
    for (const YardstickEntry& match : strength.matches) {
        const std::string opponent(to_string(match.opponent));
        answer.set(opponent + "_games", match.tally.games());
        answer.set(opponent + "_results",
                   std::vector{match.tally.wins, match.tally.draws, match.tally.losses});
        if (is_lopsided(match.tally)) continue;
        answer.set(opponent + "_elo", match.elo);
        answer.set(opponent + "_elo_error", match.elo_error);
    }
    if (!strength.rating) return;
    const RoughRating& rating = *strength.rating;
    if (rating.bound == RoughRating::Bound::about) {
        answer.set("rating", rating.value);
        answer.set("rating_error", rating.error);
    } else {
        answer.set(rating.bound == RoughRating::Bound::below ? "rating_below" : "rating_above", rating.value);
    }
    answer.set_text("rating_basis", rating.basis);
}

Answer run_bootstrap(const Arguments& arguments) {
    const Rules& rules = game_to_learn(arguments);
    BootstrapOptions options;
    options.folder = folder_for(arguments, rules.info().name);
    if (arguments.has("--recipe")) options.recipe = arguments.text("--recipe");
    if (arguments.has("--start")) options.start = arguments.text("--start");
    if (arguments.has("--seed")) options.seed = arguments.seed();
    options.default_seed = fresh_seed();
    options.overrides = arguments.list("--set");
    for (const std::string knob : {"player", "book"}) {
        if (arguments.has("--" + knob))
            options.overrides.push_back(fmt::format("run.{}={}", knob, to_toml(arguments.text("--" + knob))));
    }
    if (const auto plies = arguments.count("--book-plies", 0, max_game_plies))
        options.overrides.push_back(fmt::format("run.book_plies={}", *plies));
    options.seconds = arguments.seconds("--time");
    if (const auto generations = arguments.count("--generations", 1, 1'000'000))
        options.generations = static_cast<int>(*generations);
    if (options.seconds == 0) throw InputError("--time: it must be more than 0");
    options.threads = arguments.threads();
    const std::string executor = arguments.text("--executor", "local");
    if (executor != "local" && executor != "slurm") throw InputError("--executor: it must be local or slurm");
    options.executor = executor == "slurm" ? Executor::slurm : Executor::local;
    options.monitor = arguments.monitor();
    options.monitor.say = [say = options.monitor.say](std::string_view line) { say(wrapped(line)); };

    const BootstrapSummary summary = bootstrap(rules, options);
    Answer answer;
    answer.set("seed", summary.seed);
    answer.set("generations", summary.generations);
    answer.set("promoted", summary.promoted);
    answer.set("positions", summary.positions);
    answer.set("seconds", summary.seconds);
    answer.set("cpu_seconds", summary.cpu_seconds);
    answer.set_text("best", summary.best.string());
    answer.set_text("status", summary.interrupted ? "interrupted" : "done");
    answer.set_text("report", summary.report.string());
    if (!summary.exported_best.empty()) answer.set_text("exported_best", summary.exported_best.string());
    set_strength(answer, summary.strength);
    if (summary.triviality) set_triviality(answer, *summary.triviality);
    answer.text = closing_words(summary, rules.info());
    return answer;
}

}  // namespace

Command bootstrap_command() {
    return {"bootstrap",
            "Learn a game from its rules: self-play, train, gate, and again",
            "nihilo bootstrap chess --time 10m",
            {game_option(),
             {"--time", "TIME", "The folder's total time, such as 90s, 10m or 2h (default: 10m)"},
             {"--generations", "N", "The folder's total of generations"},
             {"--start", "NET", "A network file, random, material, classical or default (default: random)"},
             {"--player", "ENGINE",
              "Your own engine plays the games, and is handed each network: cmd=PROGRAM,..."},
             {"--book", "FILE",
              "Begin self-play's games at these openings: a position on each line, PGN, PDN or CSA"},
             {"--book-plies", "N", "Use no more than this many plies of each of the book's games"},
             recipe_option(),
             set_option(),
             {"--out", "DIR", "The run folder. One that holds a run is resumed (default: runs/GAME)"},
             {"--executor", "WHERE", "Play the games here (local, the default) or as job arrays (slurm)"},
             {"--seed", "N",
              "Where all randomness starts from (default: the run's, or a fresh one, which is printed)"},
             threads_option()},
            run_bootstrap};
}

}  // namespace nihilo
