#include "bootstrap/run.h"

#include <algorithm>

#include "bootstrap/pace.h"
#include "data/network_io.h"
#include "system/journal.h"

namespace nihilo {

Run::Run(FileLock lock, RunSnapshot opened) : lock_(std::move(lock)) {
    write_log(std::move(opened));
    if (const std::string& rules = snapshot_->log.start.rules; !rules.empty())
        write_file(snapshot_->folder.rules(), rules);
    publish_champion();
    remove_old_files();
}

void Run::commit(const RoundEntry& round, const Trainer& learner) {
    write_file(snapshot_->folder.trainer(round.round), learner.save());
    write_log(snapshot_->with(round));
    snapshot_->folder.remove_work_on(round);
    remove_old_files();
}

void Run::commit(const GateEntry& gate) {
    write_log(snapshot_->with(gate));
    if (gate.promoted()) publish_champion();
    snapshot_->folder.remove_work_on_gate();
    remove_old_files();
}

void Run::commit(const YardstickEntry& match) {
    write_log(snapshot_->with(match));
    std::filesystem::remove(Journal::beside(snapshot_->folder.unfinished_yardstick()));
}

void Run::write_log(RunSnapshot next) {
    next.folder.write_log(next.log);
    snapshot_ = std::make_shared<const RunSnapshot>(std::move(next));
}

void Run::publish_champion() const {
    const RunSnapshot& run = *snapshot_;
    if (!run.log.champion() && run.log.start.kind() == StartKind::hand_written) return;
    write_file(run.folder.best(), read_file(run.folder.network(run.log.champion_generation())));
    if (const std::optional<Handover>& engine = run.log.start.engine)
        export_network(run.rules, read_network(run.folder.best()), run.folder.exported_best(engine->file));
}

void Run::remove_old_files() const {
    const RunSnapshot& run = *snapshot_;
    run.folder.remove_exported();
    const int last = static_cast<int>(run.log.rounds.size());
    run.folder.remove_trainers_except({last, last - 1, run.log.champion_round()});

    // Any stage that is still to come may read further back than this one.
    int first_needed = last;
    for (const Stage& later : std::span(run.stages).subspan(run.log.stage())) {
        const auto unread = std::ranges::count(round_weights(later, run.log, run.inherited_positions()), 0.0);
        first_needed = std::min(first_needed, static_cast<int>(unread));
    }
    run.folder.prune_data(run.log, first_needed, run.stage().run.disk);
}

}  // namespace nihilo
