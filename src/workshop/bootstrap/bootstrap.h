// The loop: rounds of self-play and training, and after every few a gate that may crown a new champion.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/rules.h"
#include "system/files.h"

namespace nihilo {

/// What is left out is taken from the folder's run if there is one, and otherwise has its default.
struct BootstrapOptions {
    Path folder;
    std::optional<std::string> recipe;
    std::vector<std::string> overrides;  ///< Each "key=value".
    std::optional<std::string> start;
    std::optional<std::uint64_t> seed;
    // Totals for the folder. The first to be reached ends the run.
    std::optional<double> seconds;
    std::optional<int> generations;
    int threads = 1;
    bool on_cluster = false;  ///< Slurm plays the games. Training stays here.
};

struct BootstrapSummary {
    int generations = 0;
    int promoted = 0;
    std::uint64_t positions = 0;
    double seconds = 0;
    double cpu_seconds = 0;
    Path best;  ///< Empty while no network has beaten a hand-written start.
    bool interrupted = false;
};

/// Starts the folder's run, or resumes it. It tells of its progress on standard error.
BootstrapSummary bootstrap(const Rules& rules, const BootstrapOptions& options);

}  // namespace nihilo
