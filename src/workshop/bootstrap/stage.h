// A recipe's knobs, checked and typed. recipes/default.toml explains each. A stage is the knobs as they
// stand after some number of the recipe's steps.
#pragma once

#include "run/recipe.h"
#include "selfplay/selfplay.h"
#include "train/settings.h"

namespace nihilo {

struct Stage {
    std::uint64_t at_positions = 0;  ///< When to move on to this stage. 0 is no such condition.
    int at_generation = 0;

    Architecture architecture;
    std::uint64_t disk_bytes = 0;

    bool champion_plays = false;
    std::int64_t nodes = 0;
    double nodes_per_million = 0;
    std::int64_t max_nodes = 0;
    int depth = 0;
    std::uint64_t games_per_job = 0;
    int adjudicate_from_round = 0;
    SelfplaySettings selfplay;  ///< Without its budget, which grows.

    std::uint64_t round_positions = 0;
    double round_growth = 0;
    double reuse = 0;
    double window = 0;
    std::vector<double> mix;
    TrainSettings train;

    std::uint64_t generation_positions = 0;
    double generation_growth = 0;

    struct Gate {
        double share = 0;
        std::int64_t min_pairs = 0;
        std::int64_t nodes = 0;
        double min_elo = 0;
        double max_elo = 0;
        OpeningSettings openings;
        int max_plies = 0;
    } gate;

    struct Slurm {
        std::string partition;
        double seconds = 0;
        int cores = 0;
        std::uint64_t pairs_per_job = 0;
        std::uint64_t gate_jobs = 0;
    } slurm;

    double plateau_elo = 0;
    int plateau_gates = 0;
};

/// One more than the recipe has steps. So a fault in a late step is found before the run begins.
std::vector<Stage> stages_of(const Recipe& recipe, const Rules& rules);

/// Unless the user has set one, so that the network's scores keep their meaning.
void inherit_score_scale(Knobs& knobs, const Network& start);

TrainSettings train_settings(const Knobs& knobs);

}  // namespace nihilo
