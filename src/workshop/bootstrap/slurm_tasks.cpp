#include "bootstrap/slurm_tasks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "data/games_file.h"
#include "selfplay/saved_games.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::uint64_t any_size = 1'000'000'000'000;

/// The job like `kind` whose result has this name, which ends with its first and last number.
std::optional<Job> job_named(const Path& name, const Job& kind, const RunFolder& folder) {
    const std::string stem = name.stem().string();
    const std::vector<std::string_view> parts = split(stem, '-');
    if (parts.size() < 2) return std::nullopt;
    const std::int64_t first = parse_integer(parts[parts.size() - 2]).value_or(0);
    const std::int64_t last = parse_integer(parts.back()).value_or(0);
    if (first < 1 || last < first) return std::nullopt;
    const Job job = kind.part(first - 1, last - first + 1);
    return job.result(folder).filename() == name ? std::optional(job) : std::nullopt;
}

/// It holds the microseconds that one core takes for a game or a pair.
Path rate_file(const Cluster& cluster, const Job& kind) {
    return cluster.folder.jobs().parent_path() / fmt::format("cluster-rate-{}.txt", kind.unit());
}

[[noreturn]] void discard_damaged(const Path& result) {
    std::filesystem::remove(result);
    throw std::runtime_error(result.string() + " was damaged; the same command plays that part again");
}

std::vector<GameRecord> games_in(const Path& result) {
    std::vector<GameRecord> all;
    try {
        const std::unique_ptr<DataFile> file = open_games(result);
        std::vector<GameRecord> records;
        for (const DataFile::Block& block : file->blocks()) {
            file->read(block, records);
            all.insert(all.end(), records.begin(), records.end());
        }
    } catch (const InputError&) {
        discard_damaged(result);
    }
    return all;
}

}  // namespace

TaskFiles::TaskFiles(const Cluster& cluster, const Job& kind) : cluster_(cluster) {
    std::error_code no_folder;
    for (const auto& entry :
         std::filesystem::directory_iterator(kind.result(cluster.folder).parent_path(), no_folder)) {
        const Path name = entry.path().filename();
        const bool journal = name == Journal::beside(name.stem());
        if (const std::optional<Job> job = job_named(journal ? name.stem() : name, kind, cluster.folder)) {
            found_.emplace(job->first, Piece{*job, journal ? Piece::State::begun : Piece::State::finished});
        }
    }
}

std::vector<TaskFiles::Piece> TaskFiles::pieces_of(const Job& job) const {
    const auto worth = [](const Piece& piece) { return std::pair(piece.state, piece.job.count); };
    std::vector<Piece> pieces;
    for (std::uint64_t from = job.first; from < job.end(); from = pieces.back().job.end()) {
        const auto later = found_.upper_bound(from);
        const std::uint64_t gap_end = later == found_.end() ? job.end() : std::min(later->first, job.end());
        Piece best{job.part(from, gap_end - from)};
        for (auto here = found_.lower_bound(from); here != later; ++here) {
            if (job.contains(here->second.job) && worth(here->second) > worth(best)) best = here->second;
        }
        pieces.push_back(best);
    }
    return pieces;
}

std::vector<Job> TaskFiles::missing_tasks(const Job& job, std::uint64_t size) const {
    std::vector<Job> tasks;
    for (const auto& [piece, state] : pieces_of(job)) {
        if (state == Piece::State::finished) continue;
        // The first task inherits the journal, and so the games or pairs that are saved in it.
        const Path result = piece.result(cluster_.folder);
        const Job head = piece.part(piece.first, std::min(piece.count, Journal::peek(result).entries + size));
        if (state == Piece::State::begun && head != piece) {
            std::error_code only_costs_time;
            std::filesystem::rename(Journal::beside(result), Journal::beside(head.result(cluster_.folder)),
                                    only_costs_time);
        }
        tasks.push_back(head);
        for (const Job& task : split_job(piece.part(head.end(), piece.end() - head.end()), size))
            tasks.push_back(task);
    }
    return tasks;
}

void TaskFiles::join(const Job& job) const {
    if (!std::filesystem::exists(job.result(cluster_.folder))) {
        job.work == Job::Work::games ? join_games(job) : join_pairs(job);
    }
    for (auto here = found_.lower_bound(job.first); here != found_.lower_bound(job.end()); ++here) {
        const Job& piece = here->second.job;
        if (!job.contains(piece)) continue;
        std::filesystem::remove(Journal::beside(piece.result(cluster_.folder)));
        if (piece != job) std::filesystem::remove(piece.result(cluster_.folder));
    }
}

void TaskFiles::join_games(const Job& job) const {
    std::optional<GamesWriter> writer;
    for (const auto& [piece, state] : pieces_of(job)) {
        const Path result = piece.result(cluster_.folder);
        std::vector<GameRecord> games;
        if (state == Piece::State::finished) {
            games = games_in(result);
        } else {
            Journal::peek(result, [&](ByteSpan entry) { games.push_back(SavedGame::from(entry).record); });
        }
        // A task that was slow to die may have played on after its journal went to a shorter one.
        games.resize(std::min<std::size_t>(games.size(), piece.count));
        if (!writer && !games.empty())
            writer.emplace(job.result(cluster_.folder), cluster_.rules, cluster_.origin);
        for (const GameRecord& game : games) writer->add(game);
    }
    if (writer) writer->finish();
}

void TaskFiles::join_pairs(const Job& job) const {
    Bytes outcomes;
    for (const Piece& piece : pieces_of(job)) {
        const Path result = piece.job.result(cluster_.folder);
        Bytes part = read_file(result);
        if (part.size() < 2 * piece.job.count) discard_damaged(result);
        part.resize(2 * piece.job.count);
        outcomes.insert(outcomes.end(), part.begin(), part.end());
    }
    write_file(job.result(cluster_.folder), outcomes);
}

void record_rate(const Cluster& cluster, const Job& task, const Journal::Summary& saved) {
    const double core_seconds = saved.seconds * cluster.slurm.cores / static_cast<double>(saved.entries);
    write_file(rate_file(cluster, task), fmt::format("{:.0f}\n", std::ceil(core_seconds * 1e6)));
}

std::uint64_t task_size(const Cluster& cluster, const Job& kind) {
    if (!std::filesystem::exists(rate_file(cluster, kind))) return any_size;
    const Bytes text = read_file(rate_file(cluster, kind));
    const std::int64_t microseconds = parse_integer(trim(std::string(text.begin(), text.end()))).value_or(0);
    if (microseconds <= 0) return any_size;
    // Half leaves room for a slower node, and for searches that deepen from round to round.
    const double fit =
        cluster.slurm.seconds / 2 * cluster.slurm.cores * 1e6 / static_cast<double>(microseconds);
    return static_cast<std::uint64_t>(std::clamp<double>(fit, cluster.slurm.cores, any_size));
}

}  // namespace nihilo
