// Where things lie in a run folder.
#pragma once

#include <set>

#include "run/log.h"
#include "system/files.h"

namespace nihilo {

class RunFolder {
public:
    explicit RunFolder(Path root) : root_(std::move(root)) {}

    const Path& root() const { return root_; }
    Path lock() const { return root_ / "lock"; }
    Path recipe() const { return root_ / "recipe.toml"; }
    Path log() const { return root_ / "log.jsonl"; }
    Path log_copy() const { return root_ / "state" / "log-copy.jsonl"; }
    /// For people: a copy of the rules that the log records.
    Path rules() const { return root_ / "state" / "rules.ini"; }
    Path best() const { return root_ / "best.nnue"; }
    Path report() const { return root_ / "report.html"; }
    /// The champion in the format of the run's outside engine.
    Path exported_best(const std::string& name) const { return root_ / "best" / name; }
    /// Holds the networks that an outside engine is playing with.
    Path exported() const { return root_ / "networks" / "exported"; }
    Path data(const std::string& name) const { return root_ / "data" / name; }
    /// The candidate of that generation, promoted or not. Generation 0 is the start, if that is a network.
    Path network(int generation) const;
    /// The float weights and the optimiser's state after that round.
    Path trainer(int round) const;
    /// A cluster's script, logs and gate results, until the gate is over.
    Path jobs() const { return root_ / "state" / "jobs"; }
    // Work in hand, which spares a resumed run from repeating it.
    Path unfinished_training() const { return root_ / "state" / "training.checkpoint"; }
    Path unfinished_gate() const { return root_ / "state" / "gate"; }            ///< Only its journal exists.
    Path unfinished_yardstick() const { return root_ / "state" / "yardstick"; }  ///< Likewise.

    /// The name under `data` of the file with these games of a round.
    static std::string data_name(int round, std::uint64_t first_game, std::uint64_t games);

    bool has_run() const { return std::filesystem::exists(log()) || std::filesystem::exists(log_copy()); }
    /// Whether a new run here would overwrite something, other than what an interrupted start leaves.
    bool has_other_files() const;
    /// Whether the log is only the beginning of its copy, which is written after it.
    bool log_is_cut() const;
    /// The game that this folder's log records. It needs no rules file.
    const Rules& game_of(const RunLog& entries) const;
    /// From the copy, if the log is cut. An InputError if there is no run here.
    RunLog read_log() const;
    void write_log(const RunLog& entries) const;

    /// Removes what a killed process left half written. The caller holds the lock.
    void remove_partial_files() const;
    /// For a round that is in the log: its checkpoint, and the games and journals that its entry does not
    /// name.
    void remove_work_on(const RoundEntry& round) const;
    /// For a gate that is in the log: its journal, and a cluster's files.
    void remove_work_on_gate() const;
    void remove_exported() const;
    void remove_trainers_except(const std::set<int>& rounds) const;
    /// Removes the oldest data, but none from `first_needed_round` on, until at most `limit` bytes are left.
    void prune_data(const RunLog& entries, int first_needed_round, std::uint64_t limit) const;

private:
    Path root_;
};

/// `runs/GAME`, unless Windows would take that for a device.
Path default_run_folder(std::string_view game);

}  // namespace nihilo
