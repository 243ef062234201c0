#include "cli/train.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "bootstrap/long_fit.h"
#include "cli/commands.h"
#include "cli/reading.h"
#include "cli/terms.h"
#include "cli/training_data.h"
#include "data/king_buckets.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "players/nets.h"
#include "run/stage.h"
#include "system/errors.h"
#include "system/machine.h"
#include "system/progress.h"
#include "system/units.h"

namespace nihilo {
namespace {

/// Also adds the starting network's lineage to the data's, and gives the recipe its scale.
Trainer first_trainer(const Arguments& arguments, const Rules& rules, Lineage& lineage, Knobs& knobs) {
    const Random random = Random(arguments.seed()).fork(0);
    Architecture architecture =
        with_recipe_buckets(require(parse_architecture(arguments.text("--arch")), "--arch"), knobs, rules);
    if (arguments.text("--start", "random") == "random") {
        require(rules.feature_map(architecture.features), "--arch");
        return {rules, architecture, random};
    }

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
    // Unless the recipe gives a king bucket map, the same inputs keep the one that they have.
    const FeatureSet& old = start->architecture.features;
    FeatureSet& wanted = architecture.features;
    if (wanted.family == old.family && wanted.king_buckets == old.king_buckets && wanted.bucket_map.empty())
        wanted.bucket_map = old.bucket_map;
    require(rules.feature_map(architecture.features), "--arch");
    Trainer trainer(rules, *start);
    if (!describes(architecture, start->architecture)) trainer.grow(architecture, random);
    return trainer;
}

Terms training_terms(const Arguments& arguments, const TrainingData& data, TrainSettings settings,
                     const Lineage& lineage) {
    Terms terms = terms_of("train", arguments);
    terms.insert(terms.end(), data.terms().begin(), data.terms().end());
    terms.push_back({"--seed", std::to_string(arguments.seed())});
    terms.push_back({"the starting network", fingerprint_text(lineage.parent)});
    // Memory only changes the order of the positions, so work may resume in a container of another size.
    settings.memory = TrainSettings{}.memory;
    terms.push_back({"the list of training settings", describe(settings)});
    return terms;
}

FitReport train_to_the_end(JournalledFit& fit, const LongFit& job) {
    const auto total = static_cast<double>(job.samples_per_part) * job.parts;
    const auto resumed = static_cast<double>(fit.samples_done());
    if (resumed > 0) {
        job.monitor.say(
            fmt::format("Resuming after {} of {} positions.", count_text(resumed), count_text(total)));
    }
    try {
        Progress progress(job.monitor, "training", total, "positions", resumed);
        return fit.finish([&](std::uint64_t done) { progress.update(static_cast<double>(done)); });
    } catch (const Interrupted&) {
        if (fit.samples_done() > 0)
            job.monitor.say("The training so far is kept, and the same command carries on.");
        throw;
    }
}

Answer training_answer(const FitReport& report, double validation_loss, const std::string& out) {
    const double speed = static_cast<double>(report.samples) / std::max(report.seconds, 1e-9);
    Answer answer;
    answer.set("positions_per_second", speed);
    answer.set("loss", report.loss);
    answer.set("validation_loss", validation_loss);
    answer.set("positions", report.samples);
    answer.set("seconds", report.seconds);
    answer.text = fmt::format(
        "Trained on {} positions, {} a second. Loss {:.6f}, validation loss {:.6f}. Written to {}\n",
        count_text(static_cast<double>(report.samples)), count_text(speed), report.loss, validation_loss,
        out);
    return answer;
}

Answer run_train(const Arguments& arguments) {
    const std::string out = arguments.output("--start");
    // The journal would refuse it too, but only after all the data has been read.
    if (std::error_code absent; !std::filesystem::exists(Journal::beside(output_target(out)), absent)) {
        check_output(out, arguments.existing());
    }
    const Monitor monitor = arguments.monitor();
    TrainingData data(arguments, monitor);
    const Rules& rules = data.rules();
    Recipe recipe = load_recipe(rules, arguments.text("--recipe", "default"), arguments.list("--set"));
    Lineage lineage = data.lineage();
    Trainer trainer = first_trainer(arguments, rules, lineage, recipe.knobs);
    LongFit job{.data = data.weighted(),
                .settings = training_settings(arguments, recipe.knobs, data),
                .parts = static_cast<int>(arguments.count("--epochs", 1, 1'000'000).value_or(10)),
                .random = Random(arguments.seed()).fork(1),
                .checkpoint = out + ".checkpoint",
                .monitor = monitor};
    const auto journal = std::make_shared<Journal>(
        out, training_terms(arguments, data, job.settings, lineage), arguments.existing(), monitor);
    job.samples_per_part = std::max<std::uint64_t>(data.survey(job.settings), 1);

    JournalledFit fit(rules, trainer, job, *journal);
    const FitReport report = train_to_the_end(fit, job);
    double validation_loss = trainer.validation_loss(job.data, job.settings, 500'000, monitor.stop);
    if (std::isnan(validation_loss)) {
        data.note("Too few games to hold one out: the validation loss repeats the training loss.");
        validation_loss = report.loss;
    }

    Network network = trainer.network();
    network.lineage = lineage;
    network.lineage.generation += 1;
    network.lineage.cpu_milliseconds += static_cast<std::uint64_t>(fit.total_cpu_seconds() * 1000);
    network.lineage.recipe = recipe.name;
    journal->publish([&](const Path& file) { write_network(file, network); });

    Answer answer = training_answer(report, validation_loss, out);
    answer.set("resumed_positions", fit.samples_done() - report.samples);
    data.add_to(answer);
    answer.once_printed = [journal] { journal->remove(); };
    return answer;
}

}  // namespace

TrainSettings training_settings(const Arguments& arguments, Knobs& knobs, TrainingData& data) {
    if (arguments.has("--batch")) knobs.set("train.batch", arguments.text("--batch"), "--batch");
    if (arguments.has("--memory")) knobs.set("train.memory", arguments.text("--memory"), "--memory");
    TrainSettings settings = train_settings(knobs);
    settings.cores = arguments.threads();
    // TD(lambda) on lone positions is refused if it was asked for. As a mere default it gives way.
    const auto is_default = [&](const char* key) { return knobs.values.at(key).is_built_in(); };
    if (data.has_lone_positions() && settings.target == TargetKind::td && is_default("train.target") &&
        is_default("train.lambda")) {
        settings.target = TargetKind::blend;
        data.note(
            "The data has lone positions, so the target is a blend of score and outcome, not TD(lambda).");
    }
    const std::uint64_t least = std::uint64_t{128} * settings.batch;
    if (is_default("train.memory"))
        settings.memory = std::max(least, std::min(settings.memory, memory_limit() / 4));
    if (settings.memory < least) throw InputError(fmt::format("--memory: one batch needs {} bytes", least));
    check_settings(settings);
    return settings;
}

Command train_command() {
    return {"train",
            "Fit a network to games. After an interruption, the same command resumes",
            "nihilo train first.games --arch psq-256 --epochs 10 --out first.nnue",
            {{"FILE...", "", "Data: .games or another tool's format, compressed or not; a folder; or -"},
             {"--arch", "ARCH", "Such as psq-256, psqhm-128, halfkav2hm8-128-out8 or psq-128-anti", true},
             {"--out", "NET", "The network file to write", true},
             {"--epochs", "N", "Passes over the data (default: 10)"},
             {"--batch", "N", "Positions in one step (default: the recipe's)"},
             {"--start", "NET", "A network to go on from, grown to ARCH if need be"},
             {"--game", "GAME", "For data that does not say"},
             {"--from", "FORMAT", "For data whose name does not say, as in `convert`"},
             {"--weight", "W...",
              "Once for each file: how often its positions are drawn, relative to the others'"},
             {"--score-scale", "N...",
              "Once for each file: the score that stands for a 73% chance to win (default: fitted to an "
              "imported file's results, and otherwise network.score_scale)"},
             min_rating_option(),
             max_rating_option(),
             strict_option(),
             score_view_option(),
             {"--memory", "SIZE", "The most to use for shuffling, such as 2G (default: the recipe's)"},
             recipe_option(),
             set_option(),
             seed_option(),
             force_option(),
             threads_option()},
            run_train};
}

}  // namespace nihilo
