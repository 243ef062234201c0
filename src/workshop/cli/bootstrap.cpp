#include "bootstrap/bootstrap.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "system/console.h"
#include "system/errors.h"
#include "system/machine.h"
#include "system/shell.h"
#include "system/units.h"

namespace nihilo {
namespace {

constexpr double default_seconds = 600;

std::string closing_words(const BootstrapSummary& summary, std::string_view game) {
    std::string text = fmt::format(
        "{} after {} ({} promoted), with {} positions in {}.\n", summary.interrupted ? "Stopped" : "Done",
        counted(summary.generations, "generation"), summary.promoted,
        count_text(static_cast<double>(summary.positions)), duration_text(summary.seconds));
    text += summary.interrupted ? "The same command resumes.\n"
                                : "To go on, run it again with a longer --time or more --generations.\n";
    if (summary.promoted == 0) {
        return text + "No network has beaten the start yet, so " +
               (summary.best.empty() ? "there is no best.nnue.\n" : "best.nnue is still the start.\n");
    }
    const Path nearby = std::filesystem::proximate(own_program());
    const std::string program = shell_word(nearby.string().starts_with("..") ? own_program() : "." / nearby);
    return text +
           fmt::format("\nPlay it:      {0} play {1} --net {2}\nOr in a GUI:  {0} engine {1} --net {2}\n",
                       program, game, shell_word(summary.best));
}

Answer run_bootstrap(const Arguments& arguments) {
    const Rules& rules = arguments.rules();
    BootstrapOptions options;
    options.folder = arguments.text("--out", "runs/" + std::string(rules.info().name));
    if (arguments.has("--recipe")) options.recipe = arguments.text("--recipe");
    if (arguments.has("--start")) options.start = arguments.text("--start");
    if (arguments.has("--seed")) options.seed = arguments.seed();
    options.default_seed = fresh_seed();
    options.overrides = arguments.list("--set");
    options.seconds = arguments.seconds("--time");
    if (const auto generations = arguments.count("--generations", 1, 1'000'000))
        options.generations = static_cast<int>(*generations);
    if (!options.seconds && !options.generations) options.seconds = default_seconds;
    if (options.seconds == 0) throw InputError("--time: it must be more than 0");
    options.threads = arguments.threads();
    const std::string executor = arguments.text("--executor", "local");
    if (executor != "local" && executor != "slurm") throw InputError("--executor: it must be local or slurm");
    options.executor = executor == "slurm" ? Executor::slurm : Executor::local;
    options.monitor = console_monitor();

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
    answer.text = closing_words(summary, rules.info().name);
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
