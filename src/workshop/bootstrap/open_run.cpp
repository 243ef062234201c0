#include "bootstrap/open_run.h"

#include <fmt/format.h>

#include "bootstrap/architecture_step.h"
#include "bootstrap/recovery.h"
#include "bootstrap/run_players.h"
#include "bootstrap/solver.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "players/nets.h"
#include "system/errors.h"

namespace nihilo {
namespace {

/// What `--start` or run.start names.
struct Start {
    std::string name;                        ///< The word for the log.
    std::shared_ptr<const Network> network;  ///< If it is an existing one.
};

Start find_start(const std::string& net, const Rules& rules) {
    if (describes_outside_engine(net))
        throw InputError("the start is a network; give an engine with --player");
    if (start_kind(net) != StartKind::network) return {net, nullptr};
    const Evaluation evaluation = find_evaluation(net, rules);
    if (!evaluation.network) return {"classical", nullptr};
    return {fingerprint_text(fingerprint(*evaluation.network)), evaluation.network};
}

std::string start_asked_for(const BootstrapOptions& options, const Recipe& recipe) {
    return options.start.value_or(recipe.knobs.read("run.start", knob::Text()));
}

FileLock claim_new_folder(const RunFolder& folder, const Monitor& monitor) {
    const std::string name = folder.root().string();
    std::error_code error;
    std::filesystem::create_directories(folder.root(), error);
    if (error) throw InputError(fmt::format("cannot make the folder {}: {}", name, error.message()));
    FileLock lock(folder.lock(), monitor);
    if (folder.has_other_files())
        throw InputError(name + " has files that a run would overwrite, but no log.jsonl to resume from");
    return lock;
}

/// A recipe of the user's own that lies there under this name stays, under another.
void write_first_recipe(const RunFolder& folder, const Recipe& recipe) {
    const std::string text = recipe.to_toml();
    if (std::filesystem::exists(folder.recipe()) &&
        read_file(folder.recipe()) != Bytes(text.begin(), text.end()))
        std::filesystem::copy_file(folder.recipe(), folder.root() / "recipe.original.toml");
    write_file(folder.recipe(), text);
}

/// A start that was interrupted may have left this same network there, or a random one of another seed.
void write_first_network(const RunFolder& folder, const Network& network) {
    const Path path = folder.network(0);
    if (std::filesystem::exists(path)) {
        const Network found = read_network(path);
        const bool untrained = found.lineage.origin == Origin::zero && found.lineage.positions == 0;
        if (!untrained && fingerprint(found) != fingerprint(network))
            throw InputError(path.string() + " is another network, which a new run would overwrite");
    }
    write_network(path, network);
}

OpenRun begin_run(const Rules& rules, const RunFolder& folder, const BootstrapOptions& options) {
    // The recipe is checked before the folder is touched, and a book or an engine before it holds a run.
    Recipe recipe = load_recipe(rules, options.recipe.value_or("default"), options.overrides);
    const Start start = find_start(start_asked_for(options, recipe), rules);
    if (start.network) inherit_from_start(recipe.knobs, *start.network);
    const std::optional<Handover> engine = meet_engine(rules, recipe, options.monitor.stop);
    if (engine && start_kind(start.name) == StartKind::hand_written)
        throw InputError("an outside engine can only be handed networks, so it cannot start from " +
                         start.name);
    const std::vector<Stage> stages = stages_of(recipe, rules);
    const StartEntry entry{
        .game = std::string(rules.info().name),
        .seed = options.seed.value_or(options.default_seed),
        .start = start.name,
        .recipe = recipe.name,
        .knobs = recipe.flattened(),
        .stage = start.network ? starting_stage(rules, stages, start.network->architecture,
                                                start.network->lineage.positions)
                               : 0,
        .defaults = built_in_checksum(),
        .engine = engine,
        .rules = std::string(rules.info().definition),
        // Nobody writes a trivial game in C++.
        .solution = rules.info().definition.empty() ? std::nullopt : solve(rules, options.monitor.stop)};

    FileLock lock = claim_new_folder(folder, options.monitor);
    if (start.network) write_first_network(folder, *start.network);
    RunSnapshot run = snapshot_of(rules, folder, {.start = entry});
    Trainer learner = run.learner();
    try_engine(run, learner.architecture(), options.monitor.stop);
    write_first_recipe(folder, recipe);
    if (run.from_random()) write_first_network(folder, run.network_of(learner, 0, 0));
    return {Run(std::move(lock), std::move(run)), std::move(learner)};
}

/// A run keeps the defaults that it began with, so that the same command resumes it in a later release.
Recipe recipe_to_resume_with(const Rules& rules, const RunFolder& folder, const StartEntry& start,
                             const BootstrapOptions& options) {
    const std::string name = options.recipe.value_or(folder.recipe().string());
    const bool another = name != folder.recipe().string() && Path(name).stem() != start.recipe;
    if (another || start.defaults == built_in_checksum()) return load_recipe(rules, name, options.overrides);
    return load_recipe(rules, name, options.overrides, start.knobs);
}

/// `default` stands for whichever evaluation was the default in the release that began the run.
bool accepts_start(const Rules& rules, const StartEntry& start, const std::string& net,
                   const Monitor& monitor) {
    if (find_start(net, rules).name == start.start) return true;
    if (net != "default" || start.kind() == StartKind::random || start.start == "material") return false;
    monitor.say(
        fmt::format("This run began from {}, which is not the present default, and keeps that start. "
                    "To begin from the default, give another folder with --out.",
                    start.start));
    return true;
}

void refuse_changes(const Rules& rules, const RunFolder& folder, const StartEntry& start,
                    const Recipe& recipe, const BootstrapOptions& options) {
    Recipe before = recipe_from_log(start.knobs);
    if (options.start) before.knobs.values.at("run.start") = recipe.knobs.values.at("run.start");
    std::vector<std::string> changes = changes_between(before, recipe);
    if (options.seed && *options.seed != start.seed)
        changes.push_back(fmt::format("the seed was {}", start.seed));
    if (options.start && !accepts_start(rules, start, *options.start, options.monitor))
        changes.push_back("the start was " + start.start);
    if (changes.empty()) return;
    throw InputError(
        fmt::format("{} holds a run with other settings: {}. Resume it as it was, or go on in a new folder "
                    "with --out DIR{}",
                    folder.root().string(), fmt::join(changes, "; "),
                    std::filesystem::exists(folder.best()) ? " --start " + folder.best().string() : ""));
}

void refuse_another_game(const Rules& rules, const RunFolder& folder, const StartEntry& start) {
    const std::string root = folder.root().string();
    // Games that are written in C++ may share networks, as a family, but never a run.
    const bool coded = start.rules.empty() && rules.info().definition.empty();
    if (coded ? start.game == rules.info().name : suits(start.label(), rules)) return;
    if (start.game != rules.info().name)
        throw InputError(fmt::format("{} holds a run of {}, not {}", root, start.game, rules.info().name));
    throw InputError(
        fmt::format("{} holds a run of {} under other rules, {}. It has not been touched. To resume it, "
                    "leave out --rules. "
                    "To learn the new rules, give another folder with --out DIR",
                    root, start.game,
                    start.rules.empty() ? "the built-in ones" : "which are in " + folder.rules().string()));
}

OpenRun resume_run(const Rules& rules, const RunFolder& folder, const BootstrapOptions& options) {
    const Monitor& monitor = options.monitor;
    FileLock lock(folder.lock(), monitor);
    folder.remove_partial_files();
    RunLog log = recover_log(folder, monitor);
    refuse_another_game(rules, folder, log.start);

    // The command must ask for the run that is there. Only knobs that affect no result may differ.
    recover_recipe(folder, log.start, monitor);
    Recipe recipe = recipe_to_resume_with(rules, folder, log.start, options);
    if (log.start.kind() == StartKind::network) {
        recover_start(rules, folder, log.start, start_asked_for(options, recipe), monitor);
        inherit_from_start(recipe.knobs, read_network(folder.network(0)));
    }
    const std::optional<Handover> engine = meet_engine(rules, recipe, monitor.stop);
    refuse_changes(rules, folder, log.start, recipe, options);
    log.start.knobs = recipe.flattened();
    log.start.engine = engine;
    RunSnapshot run = snapshot_of(rules, folder, std::move(log));
    write_file(folder.recipe(), recipe.to_toml());

    recover_champion(run, monitor);
    Trainer learner = recover_learner(run, monitor);
    try_engine(run, learner.architecture(), monitor.stop);
    return {Run(std::move(lock), std::move(run)), std::move(learner)};
}

}  // namespace

OpenRun open_run(const Rules& rules, const BootstrapOptions& options) {
    const RunFolder folder(options.folder);
    return folder.has_run() ? resume_run(rules, folder, options) : begin_run(rules, folder, options);
}

}  // namespace nihilo
