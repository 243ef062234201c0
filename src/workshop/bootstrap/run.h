// The one place where work comes to count. Rounds and gates leave files in the folder, but nothing relies on
// those until their entry is in the log. So a kill at any moment leaves a run that can resume.
#pragma once

#include <memory>

#include "bootstrap/snapshot.h"

namespace nihilo {

class Run {
public:
    /// Keeps the folder's lock, and commits the run as it was opened.
    Run(FileLock lock, RunSnapshot opened);

    /// It stays as it is for as long as it is held, whatever is committed meanwhile.
    std::shared_ptr<const RunSnapshot> snapshot() const { return snapshot_; }

    /// `learner` is as the round's training left it.
    void commit(const RoundEntry& round, const Trainer& learner);
    void commit(const GateEntry& gate);
    void commit(const YardstickEntry& match);

private:
    void write_log(RunSnapshot next);
    void publish_champion() const;
    void remove_old_files() const;

    FileLock lock_;
    std::shared_ptr<const RunSnapshot> snapshot_;
};

}  // namespace nihilo
