#include "bootstrap/snapshot.h"

#include "bootstrap/pace.h"
#include "data/games_file.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "players/nets.h"
#include "players/rescored_data.h"
#include "system/errors.h"

namespace nihilo {

RunSnapshot RunSnapshot::with(const RoundEntry& round) const {
    RunSnapshot next = *this;
    next.log.rounds.push_back(round);
    return next;
}

RunSnapshot RunSnapshot::with(const GateEntry& gate) const {
    RunSnapshot next = *this;
    next.log.gates.push_back(gate);
    return next;
}

RunSnapshot RunSnapshot::with(const YardstickEntry& match) const {
    RunSnapshot next = *this;
    next.log.yardsticks.push_back(match);
    return next;
}

Evaluation RunSnapshot::champion() const {
    if (!log.champion() && log.start.kind() == StartKind::hand_written)
        return find_evaluation(log.start.start, rules);
    return find_evaluation(folder.network(log.champion_generation()).string(), rules);
}

Trainer RunSnapshot::trainer_after(int round) const {
    if (round == 0 && log.start.kind() == StartKind::network) return {rules, read_network(folder.network(0))};
    if (round == 0) return {rules, stages.front().architecture, random(Stream::weights, 0)};
    const Bytes state = read_file(folder.trainer(round));
    try {
        return Trainer::restore(rules, state);
    } catch (const InputError& error) {
        throw InputError(folder.trainer(round).string() + ": " + error.what());
    }
}

Lineage RunSnapshot::lineage_of(int generation) const {
    Lineage lineage = ancestry;
    if (generation > 0) lineage.origin = origin();
    lineage.generation += generation;
    lineage.positions += log.positions() - log.positions(generation + 1);
    lineage.recipe = log.start.recipe;
    return lineage;
}

Network RunSnapshot::network_of(const Trainer& trainer, int generation, double cpu_seconds) const {
    Network network = trainer.network();
    network.lineage = lineage_of(generation);
    network.lineage.cpu_milliseconds += static_cast<std::uint64_t>(cpu_seconds * 1000);
    return network;
}

RunSnapshot snapshot_of(const Rules& rules, const RunFolder& folder, RunLog log) {
    std::vector<Stage> stages = stages_of(recipe_from_log(log.start.knobs), rules);
    if (log.stage() < 0 || log.stage() >= std::ssize(stages))
        throw InputError(folder.log().string() + ": the run is at a step that its recipe does not have");
    Lineage ancestry;
    if (log.start.kind() == StartKind::hand_written) ancestry.origin = Origin::classical;
    if (log.start.kind() == StartKind::network) {
        const Network start = read_network(folder.network(0));
        ancestry = start.lineage;
        ancestry.parent = fingerprint(start);
    }
    std::shared_ptr<const Book> book;
    if (const std::string& name = stages.front().run.book; !name.empty()) {
        book = std::make_shared<const Book>(open_book(name, rules, stages.front().run.book_plies));
        if (log.start.book != 0 && log.start.book != book->digest())
            throw InputError(name + " no longer has the openings that the run began with");
        log.start.book = book->digest();
    }
    return {rules, folder, std::move(log), std::move(stages), ancestry, book};
}

std::string player_name(const RunSnapshot& run, const Evaluation& player) {
    return player.network ? fingerprint_text(fingerprint(*player.network)) : run.log.start.start;
}

TrainingWindow::TrainingWindow(const RunSnapshot& run, const Trainer* learner) {
    const std::size_t stale = learner ? stale_rounds(run.stage(), run.log, run.inherited_positions()) : 0;
    std::optional<Evaluation> scorer;
    const std::vector<double> weights = round_weights(run.stage(), run.log, run.inherited_positions());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i] == 0) continue;
        for (const std::string& name : run.log.rounds[i].files) {
            files.push_back(open_games(run.folder.data(name)));
            if (i < stale) {
                if (!scorer) scorer = require(evaluation_by(learner->network(), run.rules));
                files.push_back(rescored(*files.back(), {.evaluation = *scorer}));
            }
            data.push_back({files.back().get(), weights[i]});
        }
    }
}

std::uint64_t TrainingWindow::positions() const {
    std::uint64_t total = 0;
    for (const WeightedData& item : data) total += item.file->position_count();
    return total;
}

}  // namespace nihilo
