// An open run: its folder, recipe, log and learner. Opening one starts or resumes it.
#pragma once

#include "bootstrap/bootstrap.h"
#include "run/folder.h"
#include "run/stage.h"
#include "search/evaluation.h"
#include "system/progress.h"
#include "train/trainer.h"

namespace nihilo {

/// The labels under which a run's seed forks into independent streams.
enum class Stream : std::uint8_t { weights, games, training, gate, growth };

class Run {
public:
    /// Locks the folder. Options that contradict its run are an InputError that names each difference.
    Run(const Rules& game, const BootstrapOptions& options);
    /// For a job: it only reads the run, takes no lock, and has no learner until `reload_learner`.
    Run(const RunFolder& existing, int job_threads);

    const Stage& stage() const { return stages[log.stage()]; }
    Random random(Stream stream, std::uint64_t number) const {
        return Random(log.start.seed).fork(static_cast<std::uint64_t>(stream)).fork(number);
    }
    bool from_random() const { return log.start.start == "random"; }
    bool champion_is_random() const { return from_random() && !log.champion(); }
    std::uint64_t inherited_positions() const { return ancestry.positions; }

    // Totals for the folder, up to this moment.
    double seconds() const { return seconds_before_ + stopwatch_.seconds(); }
    double cpu_seconds() const { return cpu_offset_ + nihilo::cpu_seconds(); }

    Evaluation champion() const;
    /// The learner as it stands, with its lineage.
    Network candidate() const;
    Trainer first_learner() const;
    /// Sets the learner to the saved state that the log calls for.
    void reload_learner();
    /// Writes the log, which makes the work in it count, and brings the folder's other files in line.
    void commit();

    const Rules& rules;
    const RunFolder folder;
    const int threads;
    const bool on_cluster = false;
    std::vector<Stage> stages;
    RunLog log;
    Lineage ancestry;  ///< Of the start, with `parent` its own fingerprint.
    std::optional<Trainer> learner;

private:
    void begin(const BootstrapOptions& options);
    void resume(const BootstrapOptions& options);
    void adopt_recipe(const Recipe& recipe);
    void read_ancestry();

    std::optional<FileLock> lock_;
    Stopwatch stopwatch_;
    double seconds_before_ = 0;
    double cpu_offset_ = 0;
    int published_generation_ = -1;
};

/// The files that training reads for the log's last round, opened.
struct TrainingWindow {
    explicit TrainingWindow(const Run& run);

    std::vector<std::unique_ptr<DataFile>> files;
    std::vector<WeightedData> data;
};

}  // namespace nihilo
