// Runs so small that a generation takes a fraction of a second.
#pragma once

#include <gmock/gmock.h>

#include "bootstrap/bootstrap.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "run/folder.h"
#include "support/scratch.h"

namespace nihilo {

class TinyRun : public testing::Test {
protected:
    BootstrapOptions options(const std::string& name, int generations,
                             const std::vector<std::string>& more = {}) {
        std::vector<std::string> overrides{
            "network.arch=psq-16",    "round.positions=1500", "generation.positions=2500", "train.batch=128",
            "selfplay.max_plies=100", "gate.min_pairs=10",    "gate.max_plies=100",        "round.reuse=4",
            "yardstick.pairs=0",      "train.threads=2"};
        overrides.insert(overrides.end(), more.begin(), more.end());
        return {.folder = scratch_ / name,
                .overrides = overrides,
                .generations = generations,
                .threads = 2,
                .monitor = {.say = [this](std::string_view line) { said_ += std::string(line) + "\n"; }}};
    }
    // The same run, with its architectures left to this recipe.
    BootstrapOptions with_recipe(BootstrapOptions run, const std::string& recipe) {
        std::erase(run.overrides, "network.arch=psq-16");
        run.recipe = scratch_.file("steps.toml", recipe).string();
        return run;
    }
    RunFolder folder(const std::string& name) const { return RunFolder(scratch_ / name); }
    std::uint32_t weights(const std::string& name, int generation) const {
        return fingerprint(read_network(folder(name).network(generation)));
    }

    const Rules& rules_ = *all_games()[0];
    ScratchFolder scratch_;
    std::string said_;
};

}  // namespace nihilo
