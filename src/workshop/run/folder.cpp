#include "run/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "core/text.h"
#include "data/game_list.h"
#include "system/errors.h"
#include "system/journal.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

std::vector<Path> files_under(const Path& folder) {
    std::vector<Path> files;
    if (!std::filesystem::exists(folder)) return files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (!entry.is_directory()) files.push_back(entry.path());
    }
    return files;
}

bool is_partial(const Path& file) {
    // As OutputFile names them: NAME.PROCESS-SERIAL.partial
    const std::string tag = file.stem().extension().string();
    return file.extension() == OutputFile::partial_extension && tag.find('-') != std::string::npos &&
           tag.find_first_not_of("0123456789-", 1) == std::string::npos;
}

std::string data_prefix(int round) {
    return fmt::format("round-{:04}-games-", round);
}

std::uint64_t size_or_zero(const Path& file) {
    std::error_code missing;
    const std::uint64_t size = std::filesystem::file_size(file, missing);
    return missing ? 0 : size;
}

}  // namespace

Path RunFolder::network(int generation) const {
    return root_ / "networks" / fmt::format("generation-{:03}.nnue", generation);
}

Path RunFolder::trainer(int round) const {
    return root_ / "state" / fmt::format("round-{:04}.trainer", round);
}

std::string RunFolder::data_name(int round, std::uint64_t first_game, std::uint64_t games) {
    return fmt::format("{}{}-{}.games", data_prefix(round), first_game + 1, first_game + games);
}

bool RunFolder::has_other_files() const {
    for (const char* name : {"best.nnue", "best", "report.html", "data", "state"}) {
        if (std::filesystem::exists(root_ / name)) return true;
    }
    return std::filesystem::exists(network(1));
}

bool RunFolder::log_is_cut() const {
    if (size_or_zero(log()) >= size_or_zero(log_copy())) return false;
    return !std::filesystem::exists(log()) || read_text(log_copy()).starts_with(read_text(log()));
}

const Rules& RunFolder::game_of(const RunLog& entries) const {
    return *require(stored_game(entries.start.label()), log().string());
}

RunLog RunFolder::read_log() const {
    if (!has_run()) throw InputError(root_.string() + " is not a run folder: it has no log.jsonl");
    const Path source = log_is_cut() ? log_copy() : log();
    return parse_log(read_text(source), source.string());
}

void RunFolder::write_log(const RunLog& entries) const {
    const std::string text = to_json_lines(entries);
    write_file(log(), text);
    write_file(log_copy(), text);
}

void RunFolder::remove_partial_files() const {
    for (const Path& folder : {root_, root_ / "data", root_ / "networks", root_ / "state"}) {
        for (const Path& file : files_under(folder)) {
            if (is_partial(file)) std::filesystem::remove(file);
        }
    }
}

void RunFolder::remove_work_on(const RoundEntry& round) const {
    std::filesystem::remove(unfinished_training());
    for (const Path& file : files_under(root_ / "data")) {
        const std::string name = file.filename().string();
        if (name.starts_with(data_prefix(round.round)) && std::ranges::count(round.files, name) == 0)
            std::filesystem::remove(file);
    }
}

void RunFolder::remove_work_on_gate() const {
    std::filesystem::remove(Journal::beside(unfinished_gate()));
    std::filesystem::remove(root_ / "state" /
                            "gate.json");  // Where the first release kept an unfinished gate.
    std::error_code still_in_use;
    std::filesystem::remove_all(jobs(), still_in_use);
}

void RunFolder::remove_exported() const {
    std::error_code still_in_use;
    std::filesystem::remove_all(exported(), still_in_use);
}

void RunFolder::remove_trainers_except(const std::set<int>& rounds) const {
    for (const Path& file : files_under(root_ / "state")) {
        const bool wanted = std::ranges::any_of(rounds, [&](int round) { return file == trainer(round); });
        if (file.extension() == ".trainer" && !wanted) std::filesystem::remove(file);
    }
}

void RunFolder::prune_data(const RunLog& entries, int first_needed_round, std::uint64_t limit) const {
    std::uint64_t newer_bytes = 0;
    for (const RoundEntry& round : std::views::reverse(entries.rounds)) {
        for (const std::string& name : round.files) newer_bytes += size_or_zero(data(name));
        if (newer_bytes <= limit || round.round >= first_needed_round) continue;
        for (const std::string& name : round.files) std::filesystem::remove(data(name));
    }
}

Path default_run_folder(std::string_view game) {
    // A game's name has only letters, digits and harmless marks. But Windows ignores what follows a dot in
    // the name of a device, and drops a last dot from any name.
    std::string name(game);
    const std::string stem = lower_case(name.substr(0, name.find('.')));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         parse_integer(stem.substr(3));
    if (is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul") name.insert(0, "_");
    if (name.ends_with('.')) name += '_';
    return "runs/" + name;
}

}  // namespace nihilo
