#include "bootstrap/stage.h"

#include <fmt/core.h>

#include <cmath>

namespace nihilo {
namespace {

constexpr std::int64_t most_positions = 1'000'000'000'000;
constexpr int most_nodes = 1'000'000'000;

std::uint64_t scaled_positions(const Knobs& knobs, const std::string& key) {
    const auto positions = static_cast<double>(knobs.count(key, 1, most_positions));
    return static_cast<std::uint64_t>(std::ceil(positions * knobs.number("run.scale", 1e-9, 1e3)));
}

Architecture architecture_of(const Knobs& knobs, const Rules& rules) {
    Result<Architecture> architecture = parse_architecture(knobs.text("network.arch"));
    if (!architecture) knobs.refuse("network.arch", architecture.error().message);
    const Result<FeatureMap> map = rules.feature_map(architecture->features);
    if (!map) knobs.refuse("network.arch", map.error().message);
    return *architecture;
}

void read_selfplay(const Knobs& knobs, Stage& stage) {
    stage.champion_plays = knobs.choice<bool>("selfplay.player", {"learner", "champion"});
    stage.nodes = knobs.count("selfplay.nodes", 1, most_nodes);
    stage.nodes_per_million = knobs.number("selfplay.nodes_per_million", 0, 1e6);
    stage.max_nodes = std::max(knobs.count("selfplay.max_nodes", 1, most_nodes), stage.nodes);
    stage.depth = knobs.integer("selfplay.depth", 0, max_depth);
    stage.games_per_job = knobs.count("selfplay.games_per_job", 1, most_positions);
    stage.selfplay.openings.plies = knobs.integer("selfplay.random_plies", 0, 200);
    stage.selfplay.max_plies = knobs.integer("selfplay.max_plies", 1, max_game_plies);

    stage.adjudicate_from_round = knobs.integer("adjudication.from_round", 2, 1'000'000);
    stage.selfplay.adjudication = {knobs.integer("adjudication.win_plies", 0, max_game_plies),
                                   knobs.integer("adjudication.win_score", 1, mate_score.value),
                                   knobs.integer("adjudication.draw_plies", 0, max_game_plies),
                                   knobs.integer("adjudication.draw_score", 0, max_evaluation.value),
                                   knobs.integer("adjudication.draw_from_ply", 0, max_game_plies)};
    stage.selfplay.play_out_one_in = knobs.integer("adjudication.play_out_one_in", 0, 1'000'000);
}

Stage::Gate read_gate(const Knobs& knobs) {
    Stage::Gate gate;
    gate.share = knobs.number("gate.share", 0, 10);
    gate.min_pairs = knobs.count("gate.min_pairs", 10, 10'000'000);
    gate.nodes = knobs.count("gate.nodes", 0, most_nodes);
    gate.min_elo = knobs.number("gate.min_elo", 0.1, 400);
    gate.max_elo = knobs.number("gate.max_elo", gate.min_elo, 400);
    gate.openings.plies = knobs.integer("gate.random_plies", 1, 200);
    gate.openings.min_imbalance = knobs.integer("gate.min_imbalance", 0, max_evaluation.value);
    gate.openings.max_imbalance =
        knobs.integer("gate.max_imbalance", gate.openings.min_imbalance, max_evaluation.value);
    gate.max_plies = knobs.integer("gate.max_plies", 1, max_game_plies);
    return gate;
}

Stage stage_of(const Knobs& knobs, const Rules& rules) {
    Stage stage;
    if (knobs.has("at_positions")) stage.at_positions = scaled_positions(knobs, "at_positions");
    if (knobs.has("at_generation")) stage.at_generation = knobs.integer("at_generation", 2, 1'000'000);
    stage.architecture = architecture_of(knobs, rules);
    stage.disk_bytes = knobs.bytes("run.disk");
    read_selfplay(knobs, stage);

    stage.round_positions = scaled_positions(knobs, "round.positions");
    stage.round_growth = knobs.number("round.growth", 0, 10);
    stage.reuse = knobs.number("round.reuse", 0.01, 10000);
    stage.window = knobs.number("round.window", 0, 1);
    stage.mix = knobs.weights("round.mix");
    stage.train = train_settings(knobs);
    if (stage.train.first_ply >= stage.selfplay.max_plies) {
        knobs.refuse("train.first_ply",
                     fmt::format("games end at selfplay.max_plies = {}, so no position would be kept",
                                 stage.selfplay.max_plies));
    }

    stage.generation_positions = scaled_positions(knobs, "generation.positions");
    stage.generation_growth = knobs.number("generation.growth", 0, 10);
    stage.gate = read_gate(knobs);
    stage.slurm = {knobs.text("slurm.partition"), knobs.seconds("slurm.time"),
                   knobs.integer("slurm.cores", 1, 1024),
                   static_cast<std::uint64_t>(knobs.count("slurm.pairs_per_job", 1, 1'000'000)),
                   static_cast<std::uint64_t>(knobs.count("slurm.gate_jobs", 1, 1000))};
    stage.plateau_elo = knobs.number("plateau.elo", 0, 10000);
    stage.plateau_gates = knobs.integer("plateau.gates", 1, 1'000'000);
    return stage;
}

}  // namespace

void inherit_score_scale(Knobs& knobs, const Network& start) {
    Knob& scale = knobs.values.at("network.score_scale");
    if (scale.is_built_in())
        scale = {static_cast<double>(start.quantisation.score_scale), "the starting network"};
}

TrainSettings train_settings(const Knobs& knobs) {
    TrainSettings settings;
    settings.score_scale = knobs.integer("network.score_scale", 50, 2000);
    settings.target = knobs.choice<TargetKind>("train.target", {"outcome", "score", "blend", "td"});
    settings.lambda = knobs.number("train.lambda", 0, 1);
    settings.slip = knobs.number("train.slip", 0, 1);
    settings.slip_weight = knobs.number("train.slip_weight", 0, 1);
    settings.outcome_weight = knobs.number("train.outcome_weight", 0, 1);
    settings.final_outcome_weight = knobs.number("train.final_outcome_weight", 0, 1);
    settings.loss = knobs.choice<Loss>("train.loss", {"squared", "cross_entropy"});
    settings.batch = knobs.integer("train.batch", 1, 1 << 20);
    settings.rate = knobs.number("train.rate", 1e-9, 1);
    settings.schedule = knobs.choice<RateSchedule>("train.schedule", {"constant", "linear", "cosine"});
    settings.final_rate_share = knobs.number("train.final_rate_share", 0, 1);
    settings.square_share = knobs.number("train.square_share", 0, 10);
    settings.line_share = knobs.number("train.line_share", 0, 10);
    settings.piece_share = knobs.number("train.piece_share", 0, 10);
    settings.weight_decay = knobs.number("train.weight_decay", 0, 1);
    settings.beta1 = knobs.number("train.beta1", 0, 0.9999);
    settings.beta2 = knobs.number("train.beta2", 0, 0.99999);
    settings.first_ply = knobs.integer("train.first_ply", 0, max_game_plies);
    settings.skip_noisy = knobs.flag("train.skip_noisy");
    settings.validation_share = knobs.number("train.validation_share", 0, 0.5);
    settings.memory = knobs.bytes("train.memory");
    check_settings(settings);
    return settings;
}

std::vector<Stage> stages_of(const Recipe& recipe, const Rules& rules) {
    std::vector<Stage> stages;
    for (std::size_t steps = 0; steps <= recipe.steps.size(); ++steps) {
        stages.push_back(stage_of(recipe.after_steps(steps), rules));
    }
    return stages;
}

}  // namespace nihilo
