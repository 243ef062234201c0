#include "bootstrap/recovery.h"

#include <fmt/core.h>

#include <functional>
#include <optional>

#include "bootstrap/pace.h"
#include "data/games_file.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "players/nets.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

/// What the call is refused with, or nothing.
std::optional<std::string> damage_in(const std::function<void()>& call) {
    try {
        call();
        return std::nullopt;
    } catch (const InputError& error) {
        return error.what();
    }
}

/// Somewhere that a network may be had from.
struct Spare {
    std::string name;
    std::function<Network()> read;
};

/// Sees to it that `path` holds the network that `is_wanted` recognises, from the first spare that is it.
void restore_network(const Path& path, const std::function<bool(const Network&)>& is_wanted,
                     const std::vector<Spare>& spares, std::string_view advice, const Monitor& monitor) {
    const auto damage = damage_in([&] {
        if (!is_wanted(read_network(path)))
            throw InputError(path.string() + " is not the network that the log names");
    });
    if (!damage) return;
    for (const Spare& spare : spares) {
        Network network;
        if (damage_in([&] { network = spare.read(); }) || !is_wanted(network)) continue;
        monitor.say(fmt::format("{}. Restoring it from {}.", *damage, spare.name));
        write_network(path, network);
        return;
    }
    throw InputError(fmt::format("{}; {}", *damage, advice));
}

Spare best_file(const RunFolder& folder) {
    return {folder.best().string(), [&folder] { return read_network(folder.best()); }};
}

bool is_candidate_of(const GateEntry& gate, const Network& network, const RunSnapshot& run) {
    if (!gate.fingerprint.empty()) return fingerprint_text(fingerprint(network)) == gate.fingerprint;
    // Older logs have no fingerprints. But two networks hardly ever share an exact count of positions.
    const Lineage expected = run.lineage_of(gate.generation);
    return to_string(network.architecture) == gate.arch && network.lineage.parent == expected.parent &&
           network.lineage.generation == expected.generation &&
           network.lineage.positions == expected.positions;
}

void replace_damaged_trainer(const RunSnapshot& run, int round, const Monitor& monitor) {
    if (round == 0 || !damage_in([&] { run.trainer_after(round); })) return;
    const Path path = run.folder.trainer(round);
    monitor.say(path.string() + " cannot be read, so the champion's weights take its place.");
    const std::shared_ptr<const Network> champion = run.champion().network;
    write_file(path, (champion ? Trainer(run.rules, *champion) : run.trainer_after(0)).save());
}

void read_through(const DataFile& file) {
    std::vector<GameRecord> records;
    for (const DataFile::Block& block : file.blocks()) file.read(block, records);
}

/// The learner, once the data that it trains on is known to be whole too.
Trainer checked_learner(const RunSnapshot& run) {
    const TrainingWindow window(run);
    for (const auto& file : window.files) read_through(*file);
    return run.learner();
}

/// Nothing if that would undo a promotion, or if there is no round.
std::optional<RunSnapshot> without_last_round(RunSnapshot run) {
    if (run.log.ends_with_gate() && !run.log.gates.back().promoted()) run.log.drop_last_entry();
    if (run.log.rounds.empty() || run.log.ends_with_gate()) return std::nullopt;
    run.log.drop_last_entry();
    return run;
}

void leave_out_damaged_data(RunSnapshot& run, const Monitor& monitor) {
    const std::vector<double> weights = round_weights(run.stage(), run.log, run.inherited_positions());
    std::size_t left_out = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i] == 0) continue;
        left_out += std::erase_if(run.log.rounds[i].files, [&](const std::string& name) {
            return damage_in([&] { read_through(*open_games(run.folder.data(name))); }).has_value();
        });
    }
    if (left_out > 0)
        monitor.say(fmt::format("Training goes on without {} damaged or missing data files.", left_out));
}

}  // namespace

RunLog recover_log(const RunFolder& folder, const Monitor& monitor) {
    if (folder.log_is_cut()) monitor.say(folder.log().string() + " is cut off, so its copy takes its place.");
    return folder.read_log();
}

void recover_recipe(const RunFolder& folder, const StartEntry& start, const Monitor& monitor) {
    const Path path = folder.recipe();
    const std::string whole = recipe_text(start.knobs);
    const std::string found = std::filesystem::exists(path) ? read_text(path) : "";
    if (found == whole || !whole.starts_with(found)) return;
    monitor.say(path.string() + " is cut off. Restoring it from the log.");
    write_file(path, whole);
}

void recover_start(const Rules& rules, const RunFolder& folder, const StartEntry& start,
                   const std::string& original, const Monitor& monitor) {
    const auto read_original = [&] {
        const Evaluation evaluation = find_evaluation(original, rules);
        if (!evaluation.network) throw InputError(original + " is no network");
        return *evaluation.network;
    };
    restore_network(
        folder.network(0),
        [&](const Network& network) { return fingerprint_text(fingerprint(network)) == start.start; },
        {{original, read_original}, best_file(folder)}, "name the starting network again with --start",
        monitor);
}

void recover_champion(const RunSnapshot& run, const Monitor& monitor) {
    if (run.from_random()) {
        restore_network(
            run.folder.network(0), [](const Network& network) { return network.lineage.positions == 0; },
            {{"the seed", [&] { return run.network_of(run.trainer_after(0), 0, 0); }}}, "", monitor);
    }
    const GateEntry* gate = run.log.champion();
    if (gate == nullptr) return;
    const int round = gate->tally.round;
    const auto from_trainer = [&] {
        return run.network_of(run.trainer_after(round), gate->generation, gate->cpu_seconds);
    };
    restore_network(
        run.folder.network(gate->generation),
        [&](const Network& network) { return is_candidate_of(*gate, network, run); },
        {best_file(run.folder), {run.folder.trainer(round).string(), from_trainer}},
        "it is the champion, and best.nnue is no copy of it. Put it back, or go on from another network in a "
        "new folder with --out DIR --start NET",
        monitor);
    replace_damaged_trainer(run, round, monitor);
}

Trainer recover_learner(RunSnapshot& run, const Monitor& monitor) {
    std::optional<Trainer> learner;
    const auto damage = damage_in([&] { learner = checked_learner(run); });
    if (!damage) return std::move(*learner);
    monitor.say(*damage + ".");

    const std::optional<RunSnapshot> earlier = without_last_round(run);
    if (earlier && !damage_in([&] { learner = checked_learner(*earlier); })) {
        run.log = earlier->log;
        monitor.say(fmt::format("Round {} will be repeated.", run.log.rounds.size() + 1));
        return std::move(*learner);
    }
    leave_out_damaged_data(run, monitor);
    replace_damaged_trainer(run, run.log.learner_round(), monitor);
    return run.learner();
}

}  // namespace nihilo
