#include "bootstrap/start.h"

#include <fmt/format.h>

#include "data/network_io.h"
#include "nnue/network_file.h"
#include "players/nets.h"
#include "system/errors.h"
#include "system/units.h"

namespace nihilo {
namespace {

/// `default` stands for whichever evaluation the release that began the run had.
bool is_same_start(const std::string& net, const Run& run) {
    const std::string& logged = run.log.start.start;
    if (net == "default") return !run.from_random() && logged != "material";
    return find_start(net, run.rules).name == logged;
}

}  // namespace

Start find_start(const std::string& net, const Rules& rules) {
    if (net == "random" || is_hand_written(net)) return {net, nullptr};
    const Evaluation evaluation = find_evaluation(net, rules);
    if (!evaluation.network) return {"classical", nullptr};
    return {fingerprint_text(fingerprint(*evaluation.network)), evaluation.network};
}

Recipe recipe_to_resume_with(const Run& run, const BootstrapOptions& options) {
    const StartEntry& start = run.log.start;
    const std::string name = options.recipe.value_or(run.folder.recipe().string());
    const bool another = name != run.folder.recipe().string() && Path(name).stem() != start.recipe;
    if (another || start.defaults == built_in_checksum())
        return load_recipe(run.rules.info(), name, options.overrides);
    return load_recipe(run.rules.info(), name, options.overrides, start.knobs);
}

void refuse_changes(const Run& run, const Recipe& recipe, const BootstrapOptions& options) {
    const StartEntry& start = run.log.start;
    Recipe before = recipe_from_log(start.knobs);
    if (options.start) before.knobs.values.at("run.start") = recipe.knobs.values.at("run.start");
    std::vector<std::string> changes = changes_between(before, recipe);
    if (options.seed && *options.seed != start.seed)
        changes.push_back(fmt::format("the seed was {}", start.seed));
    if (options.start && !is_same_start(*options.start, run))
        changes.push_back("the start was " + start.start);
    if (changes.empty()) return;
    const Path best = run.folder.best();
    throw InputError(
        fmt::format("{} holds a run with other settings: {}. Resume it as it was, or go on in a new folder "
                    "with --out DIR{}",
                    run.folder.root().string(), fmt::join(changes, "; "),
                    std::filesystem::exists(best) ? " --start " + best.string() : ""));
}

void warn_of_another_default(const Run& run, const BootstrapOptions& options) {
    if (options.start != "default" || find_start("default", run.rules).name == run.log.start.start) return;
    fmt::print(stderr,
               "This run began from {}, which is not the present default, and keeps that start. "
               "To begin from the default, give another folder with --out.\n",
               run.log.start.start);
}

}  // namespace nihilo
