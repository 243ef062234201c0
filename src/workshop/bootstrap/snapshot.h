// A run as it stood after some entry of its log. Rounds and gates get one as a constant, so nothing changes
// under them while they work.
#pragma once

#include <memory>
#include <vector>

#include "data/book.h"
#include "run/folder.h"
#include "run/stage.h"
#include "search/evaluation.h"
#include "train/trainer.h"

namespace nihilo {

/// The labels under which a run's seed forks into independent streams.
enum class Stream : std::uint8_t { weights, games, training, gate, growth };

struct RunSnapshot {
    const Rules& rules;
    RunFolder folder;
    RunLog log;
    std::vector<Stage> stages;
    Lineage ancestry;                  ///< Of the start, with `parent` its own fingerprint.
    std::shared_ptr<const Book> book;  ///< `run.book`, or null.

    const Stage& stage() const { return stages[log.stage()]; }
    Random random(Stream stream, std::uint64_t number) const {
        return Random(log.start.seed).fork(static_cast<std::uint64_t>(stream)).fork(number);
    }
    bool from_random() const { return log.start.kind() == StartKind::random; }
    bool champion_is_random() const { return from_random() && !log.champion(); }
    bool random_champion_plays() const {
        return stage().selfplay.player == SelfPlayer::champion && champion_is_random();
    }
    std::uint64_t inherited_positions() const { return ancestry.positions; }
    /// Of its games and candidates. Another engine's search and a book are both knowledge from outside.
    Origin origin() const { return stage().engine || book ? Origin::imported : ancestry.origin; }

    /// The run as it will stand after this entry.
    RunSnapshot with(const RoundEntry& round) const;
    RunSnapshot with(const GateEntry& gate) const;
    RunSnapshot with(const YardstickEntry& match) const;

    // These read the files that the log names.
    Evaluation champion() const;
    /// The float weights and the optimiser's state after that round. Round 0 is the start.
    Trainer trainer_after(int round) const;
    Trainer learner() const { return trainer_after(log.learner_round()); }

    /// The trainer's network, with the lineage of that generation's candidate. Generation 0 is the start.
    Network network_of(const Trainer& trainer, int generation, double cpu_seconds) const;
    Lineage lineage_of(int generation) const;
};

/// Takes the stages and the book from the log's recipe, and the ancestry from the folder's starting network.
RunSnapshot snapshot_of(const Rules& rules, const RunFolder& folder, RunLog log);

/// What tells one of the run's players from another: a network's fingerprint, or the hand-written start's
/// name.
std::string player_name(const RunSnapshot& run, const Evaluation& player);

/// The files that training reads for the log's last round, opened.
struct TrainingWindow {
    /// With a `learner`, its static evaluation replaces the scores of the stale rounds.
    explicit TrainingWindow(const RunSnapshot& run, const Trainer* learner = nullptr);

    std::uint64_t positions() const;

    std::vector<std::unique_ptr<DataFile>> files;  ///< What `data` points to, and what those read from.
    std::vector<WeightedData> data;
};

}  // namespace nihilo
