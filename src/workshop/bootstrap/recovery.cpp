#include "bootstrap/recovery.h"

#include <fmt/core.h>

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
std::string damage_in(const std::function<void()>& call) {
    try {
        call();
        return "";
    } catch (const InputError& error) {
        return error.what();
    }
}

void read_through(const DataFile& file) {
    std::vector<GameRecord> records;
    for (const DataFile::Block& block : file.blocks()) file.read(block, records);
}

std::string damage_in_state(Run& run) {
    return damage_in([&] {
        const TrainingWindow window(run);
        for (const auto& file : window.files) read_through(*file);
        run.reload_learner();
    });
}

bool drop_last_round(Run& run) {
    const RunLog whole = run.log;
    if (run.log.ends_with_gate() && !run.log.gates.back().promoted()) run.log.drop_last_entry();
    if (!run.log.rounds.empty() && !run.log.ends_with_gate()) {
        run.log.drop_last_entry();
        if (damage_in_state(run).empty()) return true;
    }
    run.log = whole;
    return false;
}

void leave_out_damaged_data(Run& run) {
    const std::vector<double> weights = round_weights(run.stage(), run.log);
    int left_out = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        left_out += static_cast<int>(std::erase_if(run.log.rounds[i].files, [&](const std::string& name) {
            return weights[i] > 0 &&
                   !damage_in([&] { read_through(*open_games(run.folder.data(name))); }).empty();
        }));
    }
    if (left_out > 0)
        fmt::print(stderr, "Training goes on without {} damaged or missing data files.\n", left_out);
}

void replace_damaged_trainer(const Run& run, int round) {
    const Path path = run.folder.trainer(round);
    if (round == 0 || damage_in([&] { Trainer::restore(run.rules, read_file(path)); }).empty()) return;
    fmt::print(stderr, "{} cannot be read, so the champion's weights take its place.\n", path.string());
    const std::shared_ptr<const Network> champion = run.champion().network;
    write_file(path, (champion ? Trainer(run.rules, *champion) : run.first_learner()).save());
}

}  // namespace

void recover_recipe(const Run& run) {
    const Path path = run.folder.recipe();
    const std::string whole = recipe_text(run.log.start.knobs);
    const std::string found = std::filesystem::exists(path) ? read_text(path) : "";
    if (found == whole || !whole.starts_with(found)) return;
    fmt::print(stderr, "{} is cut off. Restoring it from the log.\n", path.string());
    write_file(path, whole);
}

void recover_start(const Run& run, const std::string& original) {
    const std::string damage = damage_in([&] { read_network(run.folder.network(0)); });
    if (damage.empty()) return;
    for (const std::string& source : {original, run.folder.best().string()}) {
        std::shared_ptr<const Network> network;
        damage_in([&] { network = find_evaluation(source, run.rules).network; });
        if (!network || fingerprint_text(fingerprint(*network)) != run.log.start.start) continue;
        fmt::print(stderr, "{}. Restoring it from {}.\n", damage, source);
        write_network(run.folder.network(0), *network);
        return;
    }
    throw InputError(damage + "; name the starting network again with --start");
}

void recover(Run& run) {
    if (run.from_random() && !damage_in([&] { read_network(run.folder.network(0)); }).empty()) {
        fmt::print(stderr, "The random start cannot be read. Making it again from the seed.\n");
        write_network(run.folder.network(0), run.first_learner().network());
    }
    if (const GateEntry* champion = run.log.champion()) {
        const Path original = run.folder.network(champion->generation);
        if (const std::string damage = damage_in([&] { read_network(original); }); !damage.empty()) {
            fmt::print(stderr, "{}. Restoring it from best.nnue.\n", damage);
            write_network(original, read_network(run.folder.best()));
        }
        replace_damaged_trainer(run, champion->tally.round);
    }
    const std::string damage = damage_in_state(run);
    if (damage.empty()) return;
    fmt::print(stderr, "{}.\n", damage);
    if (drop_last_round(run)) {
        fmt::print(stderr, "Round {} will be repeated.\n", run.log.rounds.size() + 1);
        return;
    }
    leave_out_damaged_data(run);
    replace_damaged_trainer(run, run.log.learner_round());
    run.reload_learner();
}

}  // namespace nihilo
