#include <fmt/core.h>

#include <cmath>

#include "bootstrap/long_fit.h"
#include "cli/commands.h"
#include "data/formats.h"
#include "nnue/network_file.h"
#include "players/nets.h"
#include "run/stage.h"
#include "system/console.h"
#include "system/errors.h"
#include "system/progress.h"
#include "system/units.h"

namespace nihilo {
namespace {

struct TrainingData {
    std::vector<std::unique_ptr<DataFile>> files;
    std::vector<WeightedData> weighted;
    Lineage lineage;
    bool has_lone_positions = false;
};

TrainingData open_training_data(const Arguments& arguments) {
    const Rules* game = arguments.optional_game();
    const std::vector<std::string> paths = arguments.list("FILE");
    const std::vector<std::string> weights = arguments.list("--weight");
    if (!weights.empty() && weights.size() != paths.size())
        throw InputError("--weight: give one for each file");

    TrainingData data;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const DataFile& file = *data.files.emplace_back(open_data(paths[i], arguments.text("--from"), game));
        const GameInfo& first = data.files.front()->rules().info();
        if (file.rules().info().family != first.family) {
            throw InputError(fmt::format("{} holds {}, but {} holds {}", paths[i], file.rules().info().name,
                                         paths[0], first.name));
        }
        const double weight =
            weights.empty() ? 1 : *Arguments({{"--weight", {weights[i]}}}).number("--weight", 1e-6, 1e6);
        data.weighted.push_back({&file, weight});
        data.lineage.origin = std::max(data.lineage.origin, file.origin());
        data.lineage.positions += file.position_count();
        data.has_lone_positions |= std::ranges::any_of(file.blocks(), &DataFile::Block::lone);
    }
    return data;
}

/// Also adds the starting network's lineage to the data's, and gives the recipe its scale.
Trainer first_trainer(const Arguments& arguments, const Rules& rules, Lineage& lineage, Knobs& knobs) {
    const Random random = Random(arguments.seed()).fork(0);
    const Architecture architecture = require(parse_architecture(arguments.text("--arch")), "--arch");
    require(rules.feature_map(architecture.features), "--arch");
    if (arguments.text("--start", "random") == "random") return {rules, architecture, random};

    const std::shared_ptr<const Network> start = find_evaluation(arguments.text("--start"), rules).network;
    if (!start)
        throw InputError(
            "--start: that evaluation is not a network; make data with it in `selfplay` instead");
    lineage = {std::max(lineage.origin, start->lineage.origin),
               fingerprint(*start),
               start->lineage.generation,
               lineage.positions + start->lineage.positions,
               start->lineage.cpu_milliseconds,
               ""};
    inherit_score_scale(knobs, *start);
    Trainer trainer(rules, *start);
    if (to_string(architecture) != to_string(start->architecture)) trainer.grow(architecture, random);
    return trainer;
}

TrainSettings settings_from(const Arguments& arguments, const Recipe& recipe, const TrainingData& data) {
    TrainSettings settings = train_settings(recipe.knobs);
    settings.batch = static_cast<int>(arguments.count("--batch", 1, 1 << 20).value_or(settings.batch));
    settings.memory = arguments.bytes("--memory").value_or(settings.memory);
    settings.threads = arguments.threads();
    // TD(lambda) on lone positions is refused if it was asked for. As a mere default it gives way.
    const auto is_default = [&](const char* key) { return recipe.knobs.values.at(key).is_built_in(); };
    if (data.has_lone_positions && settings.target == TargetKind::td && is_default("train.target") &&
        is_default("train.lambda")) {
        settings.target = TargetKind::blend;
        fmt::print(
            stderr,
            "The data has lone positions, so the target is a blend of score and outcome, not TD(lambda).\n");
    }
    if (const std::uint64_t least = std::uint64_t{128} * settings.batch; settings.memory < least) {
        throw InputError(fmt::format("--memory: one batch needs {} bytes", least));
    }
    check_settings(settings);
    return settings;
}

Answer run_train(const Arguments& arguments) {
    TrainingData data = open_training_data(arguments);
    const Rules& rules = data.files.front()->rules();
    Recipe recipe = load_recipe(rules.info(), arguments.text("--recipe", "default"), arguments.list("--set"));
    Trainer trainer = first_trainer(arguments, rules, data.lineage, recipe.knobs);
    LongFit job{.data = data.weighted, .settings = settings_from(arguments, recipe, data)};
    job.monitor = console_monitor();
    job.parts = static_cast<int>(arguments.count("--epochs", 1, 1'000'000).value_or(10));
    job.samples_per_part = std::max<std::uint64_t>(trainable_positions(job.data, job.settings), 1);
    job.random = Random(arguments.seed()).fork(1);
    job.checkpoint = arguments.text("--out") + ".checkpoint";

    catch_interrupts();
    OutputFile out(arguments.output("--start"));  // Now, so that a bad path costs no training.
    Progress progress(console_monitor(), "training", static_cast<double>(job.samples_per_part) * job.parts,
                      "positions");
    const FitReport report = fit_in_parts(
        rules, trainer, job, [&](std::uint64_t done) { progress.update(static_cast<double>(done)); });
    const double validation_loss = trainer.validation_loss(job.data, job.settings, 500'000, job.monitor.stop);
    if (std::isnan(validation_loss))
        progress.say("Too few games to hold one out: the validation loss repeats the training loss.");

    Network network = trainer.network();
    network.lineage = data.lineage;
    network.lineage.generation += 1;
    network.lineage.cpu_milliseconds += static_cast<std::uint64_t>(cpu_seconds() * 1000);
    network.lineage.recipe = recipe.name;
    out.write(save_network(network));
    out.commit();
    std::filesystem::remove(job.checkpoint);

    const double speed = static_cast<double>(report.samples) / std::max(report.seconds, 1e-9);
    const double shown_validation = std::isnan(validation_loss) ? report.loss : validation_loss;
    Answer answer;
    answer.set("positions_per_second", speed);
    answer.set("loss", report.loss);
    answer.set("validation_loss", shown_validation);
    answer.set("positions", report.samples);
    answer.set("seconds", report.seconds);
    answer.text = fmt::format(
        "Trained on {} positions, {} a second. Loss {:.6f}, validation loss {:.6f}. Written to {}\n",
        count_text(static_cast<double>(report.samples)), count_text(speed), report.loss, shown_validation,
        arguments.text("--out"));
    return answer;
}

}  // namespace

Command train_command() {
    return {"train",
            "Fit a network to games. After an interruption, the same command resumes",
            "nihilo train first.games --arch psq-256 --epochs 10 --out first.nnue",
            {{"FILE...", "", "Data: .games, or another tool's format"},
             {"--arch", "ARCH", "Such as psq-256, psqhm-128, halfkav2hm8-128-out8 or psq-128-anti", true},
             {"--out", "NET", "The network file to write", true},
             {"--epochs", "N", "Passes over the data (default: 10)"},
             {"--batch", "N", "Positions in one step (default: the recipe's)"},
             {"--start", "NET", "A network to go on from, grown to ARCH if need be"},
             {"--game", "GAME", "For data that does not say"},
             {"--from", "FORMAT", "For data whose name does not say, as in `convert`"},
             {"--weight", "W...",
              "Once for each file: how often its positions are drawn, relative to the others'"},
             {"--memory", "SIZE", "The most to use for shuffling, such as 2G (default: the recipe's)"},
             recipe_option(),
             set_option(),
             seed_option(),
             threads_option()},
            run_train};
}

}  // namespace nihilo
