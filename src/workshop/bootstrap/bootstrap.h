// The loop: rounds of self-play and training, and after every few a gate that may crown a new champion.
//
// open_run.h starts or resumes a run. Rounds (round.h) and gates (gate.h) read a snapshot of it (snapshot.h)
// and return a log entry, which counts once Run (run.h) has committed it. pace.h and time_budget.h decide
// what comes next and how large it is. yardsticks.h measures the result.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bootstrap/work_context.h"
#include "games/rules.h"
#include "report/strength.h"
#include "report/triviality.h"
#include "system/files.h"

namespace nihilo {

/// What is left out is taken from the folder's run if there is one, and otherwise has its default.
struct BootstrapOptions {
    Path folder;
    std::optional<std::string> recipe;
    std::vector<std::string> overrides;  ///< Each "key=value".
    std::optional<std::string> start;
    std::optional<std::uint64_t> seed;
    std::uint64_t default_seed = 1;  ///< For a new run that is given no `seed`.
    // Totals for the folder. The first to be reached ends the run. With neither, it has ten minutes, but only
    // three generations if the game is solved.
    std::optional<double> seconds;
    std::optional<int> generations;
    int threads = 1;
    Executor executor = Executor::local;
    Monitor monitor;
    TimeSource clock = time_without_pauses();
};

struct BootstrapSummary {
    std::uint64_t seed = 0;
    int generations = 0;
    int promoted = 0;
    std::uint64_t positions = 0;
    double seconds = 0;
    double cpu_seconds = 0;
    Path best;  ///< Empty while no network has beaten a hand-written start.
    bool interrupted = false;
    Path exported_best;  ///< The same in an outside engine's format, or empty.
    Path report;
    RunStrength strength;
    std::optional<Triviality> triviality;
};

/// Starts the folder's run, or resumes it.
BootstrapSummary bootstrap(const Rules& rules, const BootstrapOptions& options);

}  // namespace nihilo
