#include "bootstrap/run.h"

#include <fmt/format.h>

#include <algorithm>

#include "bootstrap/architecture_step.h"
#include "bootstrap/pace.h"
#include "bootstrap/recovery.h"
#include "bootstrap/start.h"
#include "data/games_file.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "players/nets.h"
#include "system/errors.h"

namespace nihilo {
namespace {

/// One that is already there must be this same one, left by a start that was interrupted.
void write_first_network(const RunFolder& folder, const Network& network) {
    const Path path = folder.network(0);
    if (std::filesystem::exists(path) && fingerprint(read_network(path)) != fingerprint(network)) {
        throw InputError(path.string() + " is another network, which a new run would overwrite");
    }
    write_network(path, network);
}

}  // namespace

Run::Run(const Rules& game, const BootstrapOptions& options)
    : rules(game), folder(options.folder), threads(options.threads), on_cluster(options.on_cluster) {
    const double cpu_at_opening = nihilo::cpu_seconds();
    if (folder.has_run()) {
        resume(options);
    } else {
        begin(options);
    }
    seconds_before_ = log.seconds();
    cpu_offset_ = log.cpu_seconds() - cpu_at_opening;
    commit();
}

Run::Run(const RunFolder& existing, int job_threads)
    : rules(*require(find_game(existing.read_log().start.game), existing.log().string())),
      folder(existing),
      threads(job_threads),
      log(existing.read_log()) {
    adopt_recipe(load_recipe(rules.info(), folder.recipe().string()));
    read_ancestry();
}

void Run::adopt_recipe(const Recipe& recipe) {
    stages = stages_of(recipe, rules);
    if (log.stage() < 0 || log.stage() >= std::ssize(stages)) {
        throw InputError(folder.log().string() + ": the run is at a step that its recipe does not have");
    }
}

void Run::begin(const BootstrapOptions& options) {
    // Everything is checked before the folder is touched.
    Recipe recipe = load_recipe(rules.info(), options.recipe.value_or("default"), options.overrides);
    const Start start =
        find_start(options.start.value_or(recipe.knobs.read("run.start", knob::Text())), rules);
    if (start.network) inherit_score_scale(recipe.knobs, *start.network);
    stages = stages_of(recipe, rules);

    std::error_code error;
    std::filesystem::create_directories(folder.root(), error);
    if (error)
        throw InputError(
            fmt::format("cannot make the folder {}: {}", folder.root().string(), error.message()));
    lock_.emplace(folder.lock());
    if (folder.has_other_files()) {
        throw InputError(folder.root().string() +
                         " has files that a run would overwrite, but no log.jsonl to resume from");
    }
    log.start = {.game = std::string(rules.info().name),
                 .seed = options.seed.value_or(1),
                 .start = start.name,
                 .recipe = recipe.name,
                 .knobs = recipe.flattened(),
                 .defaults = built_in_checksum()};
    if (start.network) log.start.stage = starting_stage(rules, stages, start.network->architecture);

    // A recipe of the user's own that lies here under this name stays, under another.
    const std::string text = recipe.to_toml();
    if (std::filesystem::exists(folder.recipe()) &&
        read_file(folder.recipe()) != Bytes(text.begin(), text.end())) {
        std::filesystem::copy_file(folder.recipe(), folder.root() / "recipe.original.toml");
    }
    write_file(folder.recipe(), text);
    if (start.network) write_first_network(folder, *start.network);
    read_ancestry();
    reload_learner();
    if (from_random()) write_first_network(folder, candidate());
}

void Run::resume(const BootstrapOptions& options) {
    lock_.emplace(folder.lock());
    folder.remove_partial_files();
    if (folder.log_is_cut())
        fmt::print(stderr, "{} is cut off, so its copy takes its place.\n", folder.log().string());
    log = folder.read_log();
    if (log.start.game != rules.info().name) {
        throw InputError(fmt::format("{} holds a run of {}, not {}", folder.root().string(), log.start.game,
                                     rules.info().name));
    }
    recover_recipe(*this);
    add_newer_knobs(log.start.knobs);
    Recipe recipe = recipe_to_resume_with(*this, options);
    if (!from_random() && !is_hand_written(log.start.start)) {
        recover_start(*this, options.start.value_or(recipe.knobs.read("run.start", knob::Text())));
        inherit_score_scale(recipe.knobs, read_network(folder.network(0)));
    }
    refuse_changes(*this, recipe, options);
    warn_of_another_default(*this, options);
    adopt_recipe(recipe);
    log.start.knobs = recipe.flattened();
    write_file(folder.recipe(), recipe.to_toml());  // A cluster's jobs read it.
    read_ancestry();
    recover(*this);
}

void Run::read_ancestry() {
    if (is_hand_written(log.start.start)) ancestry.origin = Origin::classical;
    if (is_hand_written(log.start.start) || from_random()) return;
    const Network start = read_network(folder.network(0));
    ancestry = start.lineage;
    ancestry.parent = fingerprint(start);
}

Trainer Run::first_learner() const {
    if (ancestry.parent != 0) return {rules, read_network(folder.network(0))};
    return {rules, stages.front().architecture, random(Stream::weights, 0)};
}

void Run::reload_learner() {
    const int round = log.learner_round();
    if (round == 0) {
        learner = first_learner();
        return;
    }
    const Bytes state = read_file(folder.trainer(round));
    try {
        learner = Trainer::restore(rules, state);
    } catch (const InputError& error) {
        throw InputError(folder.trainer(round).string() + ": " + error.what());
    }
}

Evaluation Run::champion() const {
    if (!log.champion() && is_hand_written(log.start.start)) return find_evaluation(log.start.start, rules);
    return find_evaluation(folder.network(log.champion_generation()).string(), rules);
}

Network Run::candidate() const {
    Network network = learner->network();
    network.lineage = ancestry;
    network.lineage.generation += log.rounds.empty() ? 0 : log.generation();
    network.lineage.positions += log.positions();
    network.lineage.cpu_milliseconds +=
        log.rounds.empty() ? 0 : static_cast<std::uint64_t>(cpu_seconds() * 1000);
    network.lineage.recipe = log.start.recipe;
    return network;
}

void Run::commit() {
    folder.write_log(log);

    const int best = log.champion_generation();
    if (best != published_generation_ && std::filesystem::exists(folder.network(best))) {
        write_file(folder.best(), read_file(folder.network(best)));
    }
    published_generation_ = best;

    const int last = static_cast<int>(log.rounds.size());
    folder.remove_trainers_except({last, last - 1, log.champion_round()});

    // Any stage that is still to come may read further back than this one.
    int first_needed = last;
    for (const Stage& later : std::span(stages).subspan(log.stage())) {
        first_needed =
            std::min(first_needed, static_cast<int>(std::ranges::count(round_weights(later, log), 0.0)));
    }
    folder.prune_data(log, first_needed, stage().run.disk);
}

TrainingWindow::TrainingWindow(const Run& run) {
    const std::vector<double> weights = round_weights(run.stage(), run.log);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i] == 0) continue;
        for (const std::string& name : run.log.rounds[i].files) {
            files.push_back(open_games(run.folder.data(name)));
            data.push_back({files.back().get(), weights[i]});
        }
    }
}

}  // namespace nihilo
